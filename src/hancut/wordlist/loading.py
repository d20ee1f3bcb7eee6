"""Gives a segmenter the words of a file."""

from functools import partial
from typing import IO, Any

from hancut.files import FilePath
from hancut.kernels.decode.decoder import Decoder
from hancut.wordlist.read import read_word_list


def load_into(
    segmenter: Decoder, source: FilePath | IO[Any], force: bool, encoding: str | None
) -> None:
    entries = read_word_list(source, encoding=encoding)
    add = partial(segmenter.add_word, force=True) if force else segmenter.add_word
    for word, count, tag in zip(entries.words, entries.counts, entries.tags, strict=True):
        if count == 0:
            segmenter.split_word(*word.split())
        else:
            add(word, tag)
