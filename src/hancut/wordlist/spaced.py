"""Parses jieba's `word [count] [tag]`, in which the word may itself hold spaces."""

import re
from sys import intern
from typing import Literal, NamedTuple

from hancut.errors import HancutError
from hancut.files.tagnames import is_common_tag, is_surely_tag
from hancut.problems import excerpt
from hancut.wordlist.entries import TAG, WordList, parse_count

InDoubt = Literal["ask", "fields", "word"]
"""How to take `Windows 11`: by the other lines or else an error, as word and count, as one word."""

# From here on come Han, kana and Hangul, after which a space is rarely part of a word.
_FIRST_CJK = "\u2e80"
_COMMENT = re.compile(r"#+[\s!]")
_QUOTED = re.compile(r'"((?:[^"]|"")++)"(?=\s|$)')
_CELL_SEPARATOR = re.compile(r"[\t,;，；]")
# What people type to make a word win, and nobody calls a product.
_ROUND_COUNT = re.compile(r"10{2,}|9{3,}|\d+0{4}")


class Entry(NamedTuple):
    word: str
    frequency: int | None = None
    tag: str | None = None
    doubtful: bool = False
    """The count or tag could as well be the end of the word, as in `Windows 11` or `plan b`."""


def parse_spaced(lines: list[str], name: str, in_doubt: InDoubt) -> WordList:
    entries = WordList()
    words, counts, tags = entries.words, entries.counts, entries.tags
    doubts: list[tuple[int, int]] = []
    for number, line in enumerate(lines, 1):
        fields = line.split(" ")
        size, word, count, tag = len(fields), fields[0], None, None
        # The plainest shapes are told without parse_line, since a list may have a million lines.
        is_plain = word.isalnum() and (size == 1 or (size < 4 and word[-1] > _FIRST_CJK))
        if is_plain and size > 1:
            if fields[-1].islower() and fields[-1].isalpha() and fields[-1].isascii():
                tag = intern(fields.pop())
            if len(fields) > 1:
                count = parse_count(fields.pop())
                is_plain = count is not None and len(fields) == 1
        if not is_plain:
            line = line.strip()
            word, count, tag, doubtful = parse_line(line)
            if not word or (word != "#" and _COMMENT.match(line)):
                continue
            if doubtful and in_doubt == "word":
                word, count, tag = line, None, None
            elif doubtful and in_doubt == "ask":
                doubts.append((len(words), number))
        words.append(word)
        counts.append(count)
        tags.append(tag)
    if doubts:
        _check_doubts(entries, doubts, lines, name)
    return entries


def parse_line(line: str) -> Entry:
    """Take the tag and then the count off the end of a stripped line."""
    if quoted := _QUOTED.match(line):
        word = quoted[1].replace('""', '"').strip()
        if entry := _with_cells(word, line[quoted.end() :].split()):
            return entry
    # Tabs or commas before a count or tag, in a file that is otherwise no table; but not 1,000.
    word, *cells = map(str.strip, line.split("\t") if "\t" in line else _CELL_SEPARATOR.split(line))
    if cells and word and ("\t" in line or not word[-1].isdecimal()):
        if any(cells) and (entry := _with_cells(word, [cell for cell in cells if cell][:2])):
            return entry
        if "\t" in line:
            return Entry(word)
    word, count, tag = line, None, None
    head, last = _split_last(word)
    if head and TAG.fullmatch(last) and _ends_in_tag(head, last):
        word, tag = head, last
        head, last = _split_last(word)
    if head and (count := parse_count(last)) is not None:
        word = head
    if word == line or word[-1] > _FIRST_CJK:
        return Entry(word, count, tag)
    if count is None:
        is_clear = is_surely_tag(tag or "")
    elif tag is None:
        is_clear = last == "0" or bool(_ROUND_COUNT.fullmatch(last))
    else:
        is_clear = is_common_tag(tag.lower()) or is_common_tag(tag)
    return Entry(word, count, tag, doubtful=not is_clear)


def _with_cells(word: str, cells: list[str]) -> Entry | None:
    count = parse_count(cells[0]) if cells else None
    match cells if count is None else cells[1:]:
        case []:
            return Entry(word, count)
        case [tag] if is_common_tag(tag) or (count is not None and TAG.fullmatch(tag)):
            return Entry(word, count, tag)
    return None


def _split_last(text: str) -> tuple[str, str]:
    parts = text.rsplit(None, 1)
    return (parts[0], parts[1]) if len(parts) == 2 else ("", text)


def _ends_in_tag(head: str, last: str) -> bool:
    if is_surely_tag(last):
        return True
    before, previous = _split_last(head)
    if before and parse_count(previous) is not None:
        # 小米 14 Pro is a name; tags are of one case.
        return last.islower() or (last.isupper() and before[-1] > _FIRST_CJK)
    if head[-1] > _FIRST_CJK:
        return last.islower()
    return len(last) == 1 and is_common_tag(last)


def _check_doubts(
    entries: WordList, doubts: list[tuple[int, int]], lines: list[str], name: str
) -> None:
    """A doubtful count or tag is real if every clear line has one too."""

    def always_given(values: list[int | None] | list[str | None]) -> bool:
        missing = values.count(None) - sum(values[index] is None for index, _ in doubts)
        return not missing and len(doubts) < len(entries)

    always_counted, always_tagged = always_given(entries.counts), always_given(entries.tags)
    for index, number in doubts:
        has_count = entries.counts[index] is not None
        if not (always_counted if has_count else always_tagged):
            line, word = lines[number - 1].strip(), entries.words[index]
            kind = "count" if has_count else "tag"
            raise HancutError(
                f"{name}, line {number}: {excerpt(line)} could be one word, or {excerpt(word)} and"
                f" a {kind}. Put the word in double quotes, or a tab between it and its {kind}"
            )
