"""The second pass: exact counts, and the evidence for each of a fixed list of strings."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.discovery.blocks import LONGEST_WORD, Block
from hancut.kernels.lexicon.occurrences import StringIndex

Measures = NDArray[np.float64]

_BUCKET_BITS = 5  # Neighbours are hashed, which keeps each string's share of memory fixed.
_EXAMPLE_MARGIN = 10
_SHORT_TEXT = 20_000  # characters; in fewer, a few chance occurrences would look like a habit
# Nothing that could end a cell or start a formula in a spreadsheet gets into an example.
_PLAIN_TEXT = re.compile(r"[\w，。、！？：；“”‘’《》「」（）…·]*")


class Evidence(NamedTuple):
    """Each array has an item a string, between 0 and 1."""

    apart: Measures
    """The model's mean probability of a cut at both ends."""
    joined: Measures
    """Its mean probability of no cut at the weakest place inside."""
    cohesion: Measures
    """However the string is halved, one half has this share of its occurrences in it."""
    variety: Measures
    """The share of occurrences without the commonest neighbouring character."""
    loose_edge: Measures
    """The share of the text that is the first, or the last, character as a word of its own."""


class Survey:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.examples = [""] * len(words)
        self._has_example = np.zeros(len(words), bool)
        self._index = StringIndex()
        add = self._index.add
        self._numbers = np.fromiter(map(add, words), np.intp, len(words))
        self._edges = np.array([(add(w[0]), add(w[-1])) for w in words], np.intp).reshape(-1, 2)
        self._halves = np.zeros((len(words), LONGEST_WORD - 1, 2), np.int32)
        for halves, word in zip(self._halves, words, strict=True):
            for at in range(1, len(word)):
                halves[at - 1] = add(word[:at]), add(word[at:])
        self._rows = np.full(len(self._index), -1)
        self._rows[self._numbers] = np.arange(len(words))
        self._counts = np.zeros(len(self._index), np.int64)
        self._alone = np.zeros(len(self._index))
        self._neighbours = np.zeros((2, len(words), 1 << _BUCKET_BITS), np.uint32)
        self._apart, self._joined = np.zeros((2, len(words)))
        self._characters = 0

    def add(self, block: Block) -> None:
        found = np.zeros((LONGEST_WORD, len(block.text)), np.uint32)
        self._index.find(block.text, found)
        self._characters += len(block.text)
        self._counts += np.bincount(found.ravel(), minlength=len(self._counts))
        self._alone += np.bincount(found[0], block.cuts[:-1] * block.cuts[1:], len(self._alone))
        buckets = block.characters * np.uint32(0x9E3779B1) >> (32 - _BUCKET_BITS)
        for length, numbers in enumerate(found[1:], start=2):
            starts = np.flatnonzero(self._rows[numbers] >= 0)
            rows = self._rows[numbers[starts]]
            apart = block.apart(starts, length)
            self._apart += np.bincount(rows, apart, len(self.words))
            self._joined += np.bincount(rows, block.joined(starts, length), len(self.words))
            for side, at in zip(self._neighbours, (starts - 1, starts + length), strict=True):
                np.add.at(side, (rows, buckets[at]), block.is_han[at].astype(np.uint32))
            lacking = np.flatnonzero(~self._has_example[rows])
            clearest_first = lacking[np.argsort(-apart[lacking], kind="stable")]
            self._take_examples(block.text, rows[clearest_first], starts[clearest_first])

    def _take_examples(self, text: str, rows: NDArray[np.intp], starts: NDArray[np.intp]) -> None:
        rows, firsts = np.unique(rows, return_index=True)
        self._has_example[rows] = True
        for row, start in zip(rows.tolist(), starts[firsts].tolist(), strict=True):
            end = start + len(self.words[row])
            before = _plain(text[max(start - _EXAMPLE_MARGIN, 0) : start][::-1])[::-1]
            self.examples[row] = before + _plain(text[start : end + _EXAMPLE_MARGIN])

    @property
    def counts(self) -> NDArray[np.int64]:
        return self._counts[self._numbers]

    def evidence(self) -> Evidence:
        counts = self.counts
        rarer_halves = np.where(self._halves > 0, self._counts[self._halves], 0).min(axis=2)
        # One occurrence shows nothing: any string's halves, and any neighbour, manage that.
        repeated_neighbour = self._neighbours.max(axis=(0, 2), initial=1) - 1
        return Evidence(
            apart=self._apart / counts,
            joined=self._joined / counts,
            cohesion=(counts - 1) / rarer_halves.max(axis=1),
            variety=1 - repeated_neighbour / counts,
            loose_edge=self._alone[self._edges].max(axis=1) / max(self._characters, _SHORT_TEXT),
        )


def _plain(text: str) -> str:
    match = _PLAIN_TEXT.match(text)
    return match[0] if match else ""
