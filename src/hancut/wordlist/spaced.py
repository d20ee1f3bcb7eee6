"""Parses jieba's `word [count] [tag]`, in which the word may itself hold spaces."""

import re
from sys import intern
from typing import NamedTuple

from hancut.errors import HancutError
from hancut.problems import excerpt
from hancut.tagnames import is_common_tag, is_surely_tag
from hancut.wordlist.entries import TAG, WordList, parse_count

_COMMENT = re.compile(r"#+[\s!]")
_ENDS_IN_HAN_OR_KANA = re.compile(r"[\u2e80-\U0003ffff]$")
_CELL_SEPARATOR = re.compile(r"\s*[\t,;，；]\s*")


class _Entry(NamedTuple):
    word: str
    count_: int | None = None
    tag: str | None = None
    doubtful: bool = False
    """The count or tag could as well be the end of the word, as in `Windows 11` or `plan b`."""


def parse_spaced(lines: list[str], name: str, trust_fields: bool) -> WordList:
    """Read every line; raise on a doubtful one unless the other lines or the caller settle it."""
    entries = WordList()
    words, counts, tags = entries.words, entries.counts, entries.tags
    doubts: list[tuple[int, int]] = []
    for number, line in enumerate(lines, 1):
        fields = line.split()
        size = len(fields)
        if not size:
            continue
        word, count, tag = fields[0], None, None
        # The plainest shapes are told without a call, since a list may have a million lines.
        if size == 1 and word.isalnum():
            pass
        elif (
            1 < size < 4
            and fields[1].isdecimal()
            and word[-1] > "\u2e80"
            and (size == 2 or is_common_tag(fields[2]))
        ):
            count, tag = parse_count(fields[1]), intern(fields[2]) if size == 3 else None
        elif size == 2 and word[-1] > "\u2e80" and is_common_tag(fields[1]):
            tag = intern(fields[1])
        else:
            word, count, tag, doubtful = _parse_line(line.strip())
            if word != "#" and _COMMENT.match(line):
                continue
            if doubtful:
                doubts.append((len(words), number))
        words.append(word)
        counts.append(count)
        tags.append(tag)
    if doubts and not trust_fields:
        _check_doubts(entries, doubts, lines, name)
    return entries


def _parse_line(line: str) -> _Entry:
    if entry := _parse_cells(line):
        return entry
    word, count, tag = line, None, None
    head, last = _split_last(word)
    if head and TAG.fullmatch(last) and _ends_in_tag(head, last):
        word, tag = head, last
        head, last = _split_last(word)
    if head and (count := parse_count(last)) is not None:
        word = head
    if word == line or _ENDS_IN_HAN_OR_KANA.search(word[-1]) or count == 0:
        return _Entry(word, count, tag)
    is_clear = tag is not None and (is_surely_tag(tag) if count is None else is_common_tag(tag))
    return _Entry(word, count, tag, doubtful=not is_clear)


def _parse_cells(line: str) -> _Entry | None:
    """A line with tabs or commas before its count or tag, in a file that is not a table."""
    word, *cells = _CELL_SEPARATOR.split(line)
    cells = [cell for cell in cells if cell]
    if not word or not 0 < len(cells) < 3 or (word[-1].isdecimal() and "\t" not in line):
        return None
    count = parse_count(cells[0])
    match cells if count is None else cells[1:]:
        case []:
            return _Entry(word, count)
        case [tag] if is_surely_tag(tag) or (count is not None and TAG.fullmatch(tag)):
            return _Entry(word, count, tag)
    return None


def _split_last(text: str) -> tuple[str, str]:
    parts = text.rsplit(None, 1)
    return (parts[0], parts[1]) if len(parts) == 2 else ("", text)


def _ends_in_tag(head: str, last: str) -> bool:
    if is_surely_tag(last):
        return True
    before, previous = _split_last(head)
    if before and parse_count(previous) is not None:
        return last.islower() or bool(_ENDS_IN_HAN_OR_KANA.search(before[-1]))
    if _ENDS_IN_HAN_OR_KANA.search(head[-1]):
        return last.islower()
    return len(last) == 1 and is_common_tag(last)


def _check_doubts(
    entries: WordList, doubts: list[tuple[int, int]], lines: list[str], name: str
) -> None:
    """A doubtful count or tag is real if every clear line has one too."""
    clear = len(entries) - len(doubts)

    def always_given(values: list[int | None] | list[str | None]) -> bool:
        missing = values.count(None) - sum(values[index] is None for index, _ in doubts)
        return clear > 0 and not missing

    always_counted, always_tagged = always_given(entries.counts), always_given(entries.tags)
    for index, number in doubts:
        has_count = entries.counts[index] is not None
        if not (always_counted if has_count else always_tagged):
            line, word = lines[number - 1].strip(), entries.words[index]
            kind = "count" if has_count else "tag"
            raise HancutError(
                f"{name}, line {number}: {excerpt(line)} could be one word, or {excerpt(word)} with"
                f" a {kind}. For one word, end the line with a tag after a tab or a count:"
                f" {excerpt(line + ' 1 nz')}. Otherwise put a tab before the {kind}"
            )
