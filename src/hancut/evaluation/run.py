"""Gets a segmenter's or a file's version of each gold sentence, and has it scored."""

import os
from collections.abc import Callable, Iterable
from typing import Protocol, TypeAlias

from hancut.corpus import Corpus, read_corpus
from hancut.corpus.words import sentence_from_pairs
from hancut.errors import HancutError
from hancut.evaluation.compare import check_same_text
from hancut.evaluation.scores import Evaluation, score
from hancut.sentence import Sentence
from hancut.wordlist import read_word_list

Vocabulary: TypeAlias = str | os.PathLike[str] | Iterable[str]
"""The path of a word list, or the words themselves."""


class _Model(Protocol):
    @property
    def tags(self) -> tuple[str, ...]: ...
    def vocabulary(self) -> frozenset[str]: ...
    def fold(self, word: str, /) -> str: ...


class _Segmenter(Protocol):
    @property
    def model(self) -> _Model: ...
    def cut(self, text: str, /) -> list[str]: ...
    def tag(self, text: str, /) -> list[tuple[str, str]]: ...


def evaluate(
    segmenter: _Segmenter,
    gold: Corpus,
    *,
    vocabulary: Vocabulary | None = None,
    format: str | None = None,
    encoding: str | None = None,
) -> Evaluation:
    """Score `segmenter` on the text of `gold`, which is anything that `read_corpus` takes.

    Words count as out of vocabulary if `vocabulary`, or by default the model, lacks them.
    """
    if not hasattr(segmenter, "model"):
        raise TypeError(
            f"expected a Segmenter, not {type(segmenter).__name__}: pass hancut.Segmenter(model)"
        )
    sentences = _read_gold(gold, format, encoding)
    is_known = _model_knows(segmenter.model) if vocabulary is None else _listed_in(vocabulary)
    return score(((sentence, predict(segmenter, sentence)) for sentence in sentences), is_known)


def evaluate_output(
    output: Corpus,
    gold: Corpus,
    *,
    vocabulary: Vocabulary | None = None,
    format: str | None = None,
    output_format: str | None = None,
    encoding: str | None = None,
) -> Evaluation:
    """Score another tool's `output`, which must hold the sentences of `gold` in the same order."""
    sentences = _read_gold(gold, format, encoding)
    predictions = read_corpus(output, format=output_format, encoding=encoding)
    check_same_text(
        ["".join(sentence.words) for sentence in sentences],
        ["".join(sentence.words) for sentence in predictions],
        advice="; `hancut convert GOLD --to text` writes the text to give it",
    )
    is_known = None if vocabulary is None else _listed_in(vocabulary)
    return score(zip(sentences, predictions, strict=True), is_known)


def predict(segmenter: _Segmenter, gold: Sentence) -> Sentence:
    """What `segmenter` makes of the text of `gold`, with tags if both have them."""
    text = "".join(gold.words)
    if gold.tags and segmenter.model.tags:
        return sentence_from_pairs(segmenter.tag(text))
    return Sentence(" ".join(segmenter.cut(text)).split())


def _read_gold(gold: Corpus, format: str | None, encoding: str | None) -> list[Sentence]:
    sentences = read_corpus(gold, format=format, encoding=encoding)
    if all(len(sentence.unmarked) == len(sentence.words) for sentence in sentences):
        raise HancutError("the gold corpus holds no words to score")
    return sentences


def _model_knows(model: _Model) -> Callable[[str], bool] | None:
    known = model.vocabulary()
    return (lambda word: model.fold(word) in known) if known else None


def _listed_in(vocabulary: Vocabulary) -> Callable[[str], bool]:
    if isinstance(vocabulary, str | os.PathLike):
        vocabulary = read_word_list(vocabulary, trust_fields=True).words
    return frozenset(vocabulary).__contains__
