"""Readies a corpus's sentences for a trainer."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from hancut.problems import InputWarning
from hancut.sentence import Sentence

_LONGEST_SENTENCE = 1000  # words
_LONGEST_PIECE = 100
_STOPS = frozenset("。！？")


def in_pieces(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """The perceptron learns once a sentence, so a document on one line must be divided."""
    for sentence in sentences:
        words, tags, unmarked = sentence
        if len(words) <= _LONGEST_SENTENCE:
            yield sentence
            continue
        bounds = [0]
        for end, word in enumerate(words, 1):
            if word in _STOPS or end in (bounds[-1] + _LONGEST_PIECE, len(words)):
                bounds.append(end)
        for start, end in pairwise(bounds):
            free = frozenset(i - start for i in range(start, end) if i in unmarked)
            yield Sentence(words[start:end], tags and tags[start:end], free)


def cut_through(sentence: Sentence, cut: Callable[[str], list[str]]) -> Sentence:
    """Cut the unmarked stretches, so that a tag is learnt between the words it will meet."""
    if not (sentence.unmarked and sentence.tags):
        return sentence
    pairs = [
        (part, "" if index in sentence.unmarked else tag)
        for index, (word, tag) in enumerate(zip(sentence.words, sentence.tags, strict=True))
        for part in (cut(word) if index in sentence.unmarked else [word])
    ]
    return Sentence([word for word, _ in pairs], [tag for _, tag in pairs])


def wholly_tagged(sentences: list[Sentence]) -> list[Sentence]:
    """Leave out the odd sentence that lacks a tag. If most do, counting will refuse them."""
    kept = [s for s in sentences if s.unmarked or (s.tags and all(s.tags))]
    if not len(sentences) / 2 < len(kept) < len(sentences):
        return sentences
    message = f"{len(sentences) - len(kept):,} sentences have a word without a tag; left out"
    warnings.warn(message, InputWarning, stacklevel=3)
    return kept
