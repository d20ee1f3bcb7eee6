"""Keeps a sample of the texts that are counted, to show each term in context."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import NamedTuple

from hancut.analysis.counting import Piece, TermCounter
from hancut.analysis.spellings import term_key
from hancut.kernels.base.folding import fold_word

MOST_CHARACTERS = 1 << 22
_LINE_OVERHEAD = 40  # what a string takes besides its text, in characters
_REACH = 20  # characters on either side


class Context(NamedTuple):
    before: str
    term: str
    after: str


class _EveryNth:
    """Evenly spaced lines of one group."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.step, self.seen, self.size = 1, 0, 0

    def add(self, lines: list[str]) -> int:
        """Return how much it has grown by."""
        kept = lines[-self.seen % self.step :: self.step]
        self.lines += kept
        self.seen, self.size = self.seen + len(lines), self.size + (growth := _size(kept))
        return growth

    def halve(self) -> None:
        self.lines, self.step = self.lines[::2], 2 * self.step
        self.size = _size(self.lines)


class Sample:
    """All the lines of a small input. Of a large one, the larger groups are thinned out evenly."""

    def __init__(self, counter: TermCounter) -> None:
        self._counter = counter
        self._groups: defaultdict[int, _EveryNth] = defaultdict(_EveryNth)
        self._size, self._room = 0, MOST_CHARACTERS
        self._folded: dict[int, list[str]] = {}
        self._places: dict[str, list[tuple[int, int]]] = {}

    def watch(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for texts, groups in pieces:
            for text, group in zip(texts, groups or repeat(0), strict=False):
                self._size += self._groups[group].add(text.splitlines())
            if self._size > self._room:
                self._thin_out()
            yield texts, groups

    def _thin_out(self) -> None:
        share = MOST_CHARACTERS / len(self._groups)
        for group in self._groups.values():
            while group.size > share and len(group.lines) > 1:
                group.halve()
        self._size = sum(group.size for group in self._groups.values())
        self._room = max(MOST_CHARACTERS, self._size * 5 // 4)

    def contexts(self, word: str, most: int, group: int | None = None) -> list[Context]:
        """Different places where `word` was counted, in one group or in any."""
        key, folded = term_key(word), fold_word(word)
        found: dict[Context, None] = {}
        numbers = list(self._groups) if group is None else [group]
        for line in chain.from_iterable(self._lines_with(folded, number) for number in numbers):
            if line not in self._places:
                self._places[line] = self._counter.places(line)
            for start, end in self._places[line]:
                if end - start == len(word) and term_key(line[start:end]) == key:
                    before = line[max(start - _REACH, 0) : start]
                    found[Context(before, line[start:end], line[end : end + _REACH])] = None
                    if len(found) == most:
                        return list(found)
        return list(found)

    def _lines_with(self, folded: str, group: int) -> Iterator[str]:
        lines = self._groups[group].lines
        if group not in self._folded:
            self._folded[group] = list(map(fold_word, lines))
        pairs = zip(lines, self._folded[group], strict=True)
        return (line for line, folded_line in pairs if folded in folded_line)


def _size(lines: list[str]) -> int:
    return sum(map(len, lines)) + _LINE_OVERHEAD * len(lines)
