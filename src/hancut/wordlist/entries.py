"""What a word list holds, and how its counts and tags are spelled."""

import re
from dataclasses import dataclass, field

from hancut.files.tagnames import is_common_tag

TAG = re.compile(r"[A-Za-z][A-Za-z\d_-]*", re.ASCII)
SPLIT = "split"
"""In place of a tag, this says that the word is to be cut apart."""

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:[,.'’\s]\d{3})+(?=[.,]0+$|$)")
_DECIMAL = re.compile(r"\+?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?")
_LARGEST_COUNT = 10**15

Entry = tuple[int, str, str, str]
"""The line number, word, count and tag, as they are written."""


@dataclass(frozen=True, slots=True)
class WordList:
    """Parallel lists in the file's order. A word may occur more than once."""

    words: list[str] = field(default_factory=list)
    counts: list[int | None] = field(default_factory=list)
    """None where the file gives no count, or 0. Here 0 marks what is not a word: see `SPLIT`."""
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
    # A small weight must not round to the 0 that removes a word in jieba.
    return max(round(value), 1) if value else 0


def count_and_tag(word: str, cells: list[str]) -> tuple[str, str] | None:
    """What the cells after a word say; None unless they are a count and a tag, in either order."""
    counts = [cell for cell in cells if cell.lstrip("+-")[:1].isdecimal()]
    # In `the,of` the second word is no tag.
    may_be_custom = counts or not word.isascii()
    tags = [c for c in cells if is_common_tag(c) or (may_be_custom and TAG.fullmatch(c))]
    # HanLP gives each of a word's tags a count, the commonest first.
    is_paired = tags == cells[::2] and counts == cells[1::2] and len(tags) == len(counts)
    if len(cells) != len(counts) + len(tags) or not (is_paired or len(counts) < 2 > len(tags)):
        return None
    return "".join(counts[:1]), "".join(tags[:1])
