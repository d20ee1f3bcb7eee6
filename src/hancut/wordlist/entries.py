"""What a word list holds, and how its counts and tags are spelled."""

import re
from dataclasses import dataclass, field

TAG = re.compile(r"[A-Za-z][A-Za-z\d_-]*")

_GROUPED = re.compile(r"\d{1,3}(?:[,.'’\s]\d{3})+(?=[.,]0+$|$)")
_DECIMAL = re.compile(r"\+?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_LARGEST_COUNT = 10**15


@dataclass(frozen=True, slots=True)
class WordList:
    """Parallel lists in the file's order. A word may occur more than once."""

    words: list[str] = field(default_factory=list)
    counts: list[int | None] = field(default_factory=list)
    """None where the file gives no count. In user words, 0 means "remove"."""
    tags: list[str | None] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.words)

    def append(self, word: str, count: int | None = None, tag: str | None = None) -> None:
        self.words.append(word)
        self.counts.append(count)
        self.tags.append(tag)


def parse_count(text: str) -> int | None:
    """A count as people and spreadsheets write it: 1200, 1,200, 1200.0 or 1.2E+03."""
    if not text.isdecimal():
        if grouped := _GROUPED.match(text):
            text = re.sub(r"\D", "", grouped[0])
        elif not _DECIMAL.fullmatch(text):
            return None
    elif len(text) < 16:
        return int(text)
    value = min(float(text.replace(",", ".")), _LARGEST_COUNT)
    # A small weight must not round to the 0 that removes a word.
    return max(round(value), 1) if value else 0
