"""Writes sentences in the formats that `read_corpus` reads back, or as uncut text."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from operator import add

from hancut.errors import HancutError
from hancut.files.text import write_text
from hancut.sentence import Sentence
from hancut.states import word_states

# CONJ is the first version's name for CCONJ.
_UPOS = "ADJ ADP ADV AUX CCONJ CONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_UNIVERSAL_TAGS = frozenset(_UPOS.split())
_LETTER = r"[^\W\d_\u2e80-\U0010ffff]"
_SPACED_EDGES = rf"{_LETTER}(?:{_LETTER}|[0-9])|[0-9]{{2}}"


def _pairs(sentence: Sentence) -> Iterator[tuple[str, str]]:
    return zip(sentence.words, sentence.tags or [""] * len(sentence.words), strict=True)


def _spaced(sentence: Sentence) -> str:
    return " ".join(sentence.words)


def _text(sentence: Sentence) -> str:
    return "".join(map(add, sentence.words, _gaps(sentence.words)))


def _gaps(words: list[str]) -> list[str]:
    """What follows each word: a space only where it must have stood, as in New York."""
    is_spaced = re.compile(_SPACED_EDGES).fullmatch
    return [" " if is_spaced(a[-1] + b[0]) else "" for a, b in pairwise(words)] + [""]


def _tagged(sentence: Sentence, separator: str) -> str:
    return " ".join(word + separator + tag if tag else word for word, tag in _pairs(sentence))


def _partial(sentence: Sentence) -> str:
    pieces = []
    for index, (word, tag) in enumerate(_pairs(sentence)):
        if index in sentence.unmarked:
            pieces.append(" " * (index - 1 in sentence.unmarked) + word)
        else:
            pieces.append(f"[[{word}/{tag}]]" if tag or "/" in word else f"[[{word}]]")
    return "".join(pieces)


def _conllu(sentence: Sentence) -> str:
    is_universal = _UNIVERSAL_TAGS.issuperset(filter(None, sentence.tags or ()))
    rows, gaps = [], _gaps(sentence.words)
    for index, (word, tag) in enumerate(_pairs(sentence)):
        tags = f"{tag or '_'}\t_" if is_universal else f"_\t{tag or '_'}"
        spacing = "_" if gaps[index] else "SpaceAfter=No"
        rows.append(f"{index + 1}\t{word}\t_\t{tags}\t_\t_\t_\t_\t{spacing}\n")
    return f"# text = {_text(sentence)}\n{''.join(rows)}"


def _vertical(sentence: Sentence) -> str:
    return "".join(f"{word}\t{tag}\n" if tag else f"{word}\n" for word, tag in _pairs(sentence))


def _bmes(sentence: Sentence) -> str:
    rows = []
    for index, (word, tag) in enumerate(_pairs(sentence)):
        states = "O" * len(word) if index in sentence.unmarked else word_states(len(word))
        suffix = f"-{tag}" if tag else ""
        rows += [f"{char}\t{state}{suffix}\n" for char, state in zip(word, states, strict=True)]
    return "".join(rows)


_WRITERS: dict[str, Callable[[Sentence], str]] = {
    "spaced": _spaced,
    "word/tag": partial(_tagged, separator="/"),
    "word_tag": partial(_tagged, separator="_"),
    "conllu": _conllu,
    "vertical": _vertical,
    "bmes": _bmes,
    "text": _text,
}
OUTPUT_FORMATS = tuple(_WRITERS)


def format_corpus(sentences: Iterable[Sentence], format: str) -> Iterator[str]:
    """Yield the text of each sentence, line end included.

    Partly annotated sentences keep their [[marks]] in the formats of one sentence a line.
    """
    write = _WRITERS.get(format.lower())
    if write is None:
        raise HancutError(f"cannot write {format!r}; choose from {', '.join(OUTPUT_FORMATS)}")
    for number, sentence in enumerate(sentences, 1):
        if not sentence.unmarked or write in (_bmes, _text):
            yield write(sentence) + "\n"
        elif write in (_conllu, _vertical):
            raise HancutError(
                f"sentence {number} is partly annotated, which {format} cannot express;"
                " write it as spaced, word/tag or bmes"
            )
        else:
            yield _partial(sentence._replace(tags=None) if write is _spaced else sentence) + "\n"


def write_corpus(sentences: Iterable[Sentence], path: str | os.PathLike[str], format: str) -> None:
    """Write `sentences` to `path` as UTF-8, whole or not at all."""
    write_text(format_corpus(sentences, format), path)
