"""Parses word lists that have columns: tab-separated files and spreadsheets' CSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from sys import intern
from typing import NamedTuple

from hancut.problems import Problems
from hancut.tagnames import is_common_tag
from hancut.wordlist.entries import TAG, WordList, parse_count
from hancut.wordlist.spaced import parse_line

_Rows = Iterator[tuple[int, list[str]]]
_Cells = Iterator[tuple[int, str, str, str]]
"""The line number, word, count and tag of each row."""

_HEADER_WITHIN = 10
_BARE_WORD_HEADINGS = (
    "words?|terms?|tokens?|(?:stop|user)words?|词语|詞語|词条|詞條|停用[词詞]|自定义词|用户词"
)
# In the order of preference. The later ones are common words, so they need other headings beside.
_WORD_HEADINGS = (
    re.compile(_BARE_WORD_HEADINGS),
    re.compile(
        "[单單新生]?[词詞][汇彙组組]?|关键[词字]|關鍵[詞字]|术语|術語|keywords?|phrases?|entry"
    ),
    re.compile("name|text|chinese|simplified|名称|名稱|中文"),
)
_COUNT_HEADING = re.compile(
    "(?:word)?(?:counts?|freq(?:uency)?)|weight|df|[词詞][频頻]|[频頻][率次数數]|(?:出现|出現)?次[数數]|[权權]重"
)
_TAG_HEADING = re.compile(
    "tags?|pos|postag|partofspeech|flag|nature|[词詞][性类類]|标签|標籤|标注|標註"
)
_INDEX_HEADINGS = ("id", "no", "index", "rank", "序号", "序號", "编号", "編號", "排名")
_COMMENT = re.compile(r"# +\S")
_HEADING_NOISE = re.compile(r"[(（].*[)）]|[\W_]")


class Header(NamedTuple):
    """The line on which a header row ends, and the columns that it names."""

    line: int
    word: int
    count_: int | None
    tag: int | None


def is_heading_line(cells: list[str]) -> bool:
    """Whether these are headings beyond doubt, in a list that has no delimiter."""
    first, *others = map(_heading, cells)
    if not others:
        return bool(_WORD_HEADINGS[0].fullmatch(first))
    # "word count" is a term of its own, but hardly the first in a list.
    return any(heading.fullmatch(first) for heading in _WORD_HEADINGS) and all(
        _COUNT_HEADING.fullmatch(name) or _TAG_HEADING.fullmatch(name) for name in others
    )


def find_header(lines: list[str], delimiter: str) -> Header | None:
    """The header among the first rows. Whatever stands above it is a title."""
    for number, row in _first_rows(lines, delimiter):
        if any(
            parse_count(cell.strip()) is not None or is_common_tag(cell.strip()) for cell in row
        ):
            continue
        names = list(map(_heading, row))
        count, tag = _column(names, _COUNT_HEADING), _column(names, _TAG_HEADING)
        named = [_column(names, heading) for heading in _WORD_HEADINGS]
        word = next((column for column in named if column is not None), None)
        others = [i for i, name in enumerate(names) if name and i not in (word, count, tag)]
        if word is not None and (others or (count, tag) != (None, None)):
            return Header(number, word, count, tag)
        if others and (count, tag) != (None, None):
            word = next((i for i in others if names[i] not in _INDEX_HEADINGS), others[0])
            return Header(number, word, count, tag)
    return None


def parse_table(lines: list[str], delimiter: str, problems: Problems) -> WordList:
    """Read the word, count and tag of each row, and ignore other columns."""
    header = find_header(lines, delimiter)
    rows = _rows(lines, delimiter)
    cells = _cells_by_heading(rows, header) if header else _cells_by_shape(rows, lines, delimiter)
    entries = WordList()
    words, counts, tags = entries.words, entries.counts, entries.tags
    for number, word, count, tag in cells:
        if not word:
            problems.add(number, lines[number - 1], "has no word; left out")
            continue
        value = parse_count(count) if count else None
        if count and value is None:
            problems.add(number, count, "is not a count; the word is kept without one")
        words.append(word)
        counts.append(value)
        tags.append(intern(tag) if tag else None)
    return entries


def _heading(cell: str) -> str:
    return _HEADING_NOISE.sub("", cell[:100]).lower()


def _column(names: list[str], heading: re.Pattern[str]) -> int | None:
    return next((index for index, name in enumerate(names) if heading.fullmatch(name)), None)


def _rows(lines: list[str], delimiter: str) -> _Rows:
    """The rows that are neither blank nor comments, each with the number of its last line."""
    reader = None
    if _has_sound_quotes(lines, delimiter):
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for number, row in enumerate(reader or (line.split(delimiter) for line in lines), 1):
        if row and (row[0].isalnum() or ("".join(row).strip() and not _COMMENT.match(row[0]))):
            yield reader.line_num if reader else number, row


def _first_rows(lines: list[str], delimiter: str) -> _Rows:
    return islice(_rows(lines[:100], delimiter), _HEADER_WITHIN)


def _has_sound_quotes(lines: list[str], delimiter: str) -> bool:
    """Whether quotes enclose cells. If not they are text, and an odd one must not swallow rows."""
    if not any('"' in line for line in lines):
        return False
    try:
        ended = (line.rstrip(" ") + "\n" for line in lines)
        reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
        return not any("\n" in cell and "\t" in cell for row in reader for cell in row)
    except csv.Error:
        return False


def _leading_number_columns(lines: list[str], delimiter: str) -> int:
    """How many blank or row-numbering columns stand before the words."""
    rows = [row for _, row in _first_rows(lines, delimiter)]
    skipped = 0
    while rows and all(len(row) > skipped + 1 for row in rows):
        cells, following = ([row[i].strip() for row in rows] for i in (skipped, skipped + 1))
        before_words = any(cell and not cell.isascii() for cell in following)
        if any(cells) and not (before_words and all(map(str.isdecimal, cells))):
            break
        skipped += 1
    return skipped


def _cells_by_heading(rows: _Rows, header: Header) -> _Cells:
    line, word, count, tag = header
    width = max(word, count or 0, tag or 0) + 1
    for number, row in rows:
        if number > line:
            if len(row) < width:
                row += [""] * width
            yield (
                number,
                row[word].strip(),
                "" if count is None else row[count].strip(),
                "" if tag is None else row[tag].strip(),
            )


def _cells_by_shape(rows: _Rows, lines: list[str], delimiter: str) -> _Cells:
    """Without a header, the two cells after the word may be a count and a tag, in either order."""
    first = _leading_number_columns(lines, delimiter)
    for number, row in rows:
        word, count, tag = row[first].strip() if first < len(row) else "", "", ""
        for cell in row[first + 1 : first + 3]:
            cell = cell.strip()
            if not count and (cell.isdecimal() or cell.lstrip("+-")[:1].isdecimal()):
                count = cell
            elif not tag and (is_common_tag(cell) or TAG.fullmatch(cell)):
                tag = cell
        if len(row) == 1 and delimiter == "\t":
            # Someone may have added a line in jieba's format.
            entry = parse_line(lines[number - 1].strip())
            if not entry.doubtful:
                word, tag = entry.word, entry.tag or ""
                count = "" if entry.frequency is None else str(entry.frequency)
        yield number, word, count, tag
