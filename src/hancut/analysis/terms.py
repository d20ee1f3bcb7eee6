"""Drops punctuation, whitespace and stop words."""

# Importing pathlib would delay the first result.
# ruff: noqa: PTH113, PTH118, PTH123

import os
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from hancut.errors import HancutError
from hancut.files.versions import file_version
from hancut.kernels.base.folding import fold_word
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.terms import find_terms
from hancut.kernels.output.terms import is_term as is_term
from hancut.model import DATA_FOLDER

StopWords: TypeAlias = str | os.PathLike[str] | Iterable[str] | None
"""The bundled list ("default"), a file, the words themselves, or None for no stop words."""

_WORD_FILES = (".txt", ".csv", ".tsv", ".dic", ".dict", ".gz")


def terms(
    segmenter: Decoder,
    text: str,
    *,
    stop_words: StopWords = "default",
    search: bool = False,
    tags: Iterable[str] | None = None,
) -> list[str]:
    """Return the words of `text` without punctuation, symbols, whitespace and stop words.

    `stop_words` is "default", a file, a collection of words or None. `search` adds the sub-words
    of `cut_for_search`. With `tags`, only words that have one of them are kept.
    """
    wanted = None if tags is None else tag_set(segmenter, tags)
    return find_terms(segmenter, text, load_stop_words(stop_words), search, wanted)


def load_stop_words(source: StopWords = "default", encoding: str | None = None) -> frozenset[str]:
    """Return stop words folded, so that they match in either script, width and letter case."""
    if source is None:
        return frozenset()
    if isinstance(source, str | os.PathLike):
        if source == "default":
            return _bundled()
        return _from_file(os.fspath(source), encoding, file_version(source))
    if not isinstance(source, Iterable):
        raise TypeError(f'stop_words must be "default", a file, words or None, not {source!r}')
    return _folded(frozenset(source))


def tag_set(segmenter: Decoder, tags: Iterable[str]) -> frozenset[str]:
    """The tags to keep, given as a collection or as one string such as "n,v"."""
    wanted = frozenset(tags.replace(",", " ").split() if isinstance(tags, str) else tags)
    if segmenter.model.tags and wanted.isdisjoint(segmenter.tag_names):
        raise HancutError(
            f"no word can have one of the tags {sorted(wanted)}: "
            f"the model's are {' '.join(sorted(segmenter.tag_names))}"
        )
    return wanted


def refuse_file_names(words: Collection[object], remedy: str) -> None:
    """Taken for words, the names of word files would silently do nothing."""
    if words and all(
        isinstance(word, str) and word.lower().endswith(_WORD_FILES) and os.path.isfile(word)
        for word in words
    ):
        raise HancutError(f"{next(iter(words))!r} is a file, but a list holds words: {remedy}")


@cache
def _bundled() -> frozenset[str]:
    with open(os.path.join(DATA_FOLDER, "stopwords.txt"), encoding="utf-8") as file:
        return _folded(frozenset(file.read().split()))


@lru_cache(maxsize=8)
def _from_file(path: str, encoding: str | None, version: object) -> frozenset[str]:
    from hancut.wordlist import read_word_list

    return _folded(frozenset(read_word_list(path, encoding=encoding).words))


@lru_cache(maxsize=8)
def _folded(words: frozenset[str]) -> frozenset[str]:
    refuse_file_names(words, "give one name by itself, or join load_stop_words of each with |")
    for word in words:
        if not isinstance(word, str):
            raise TypeError(f"a stop word must be a str, not {word!r}")
    folded = frozenset(fold_word(word.strip()) for word in words)
    # The very same set is found in this cache without comparing its words.
    return words if folded == words else folded
