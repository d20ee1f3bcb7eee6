"""Parses word lists that have columns: tab-separated files and spreadsheets' CSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hancut.errors import HancutError
from hancut.problems import Problems
from hancut.wordlist.entries import TAG, WordList, parse_count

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
_HEADING_NOISE = re.compile(r"[(（].*[)）]|[\W_]")


class Header(NamedTuple):
    """The line on which a header row ends, and the columns that it names."""

    line: int
    word: int
    count_: int | None
    tag: int | None


def is_lone_heading(line: str) -> bool:
    """Whether `line` is the heading of a list with one column."""
    return bool(_WORD_HEADINGS[0].fullmatch(_HEADING_NOISE.sub("", line[:100]).lower()))


def find_header(lines: list[str], delimiter: str) -> Header | None:
    """The header among the first rows. Whatever stands above it is a title."""
    for number, row in islice(_rows(lines[:100], delimiter), _HEADER_WITHIN):
        cells = [cell.strip()[:100] for cell in row]
        if any(parse_count(cell) is not None for cell in cells):
            continue
        names = [_HEADING_NOISE.sub("", cell).lower() for cell in cells]
        count, tag = _column(names, _COUNT_HEADING), _column(names, _TAG_HEADING)
        named = [_column(names, heading) for heading in _WORD_HEADINGS]
        word = next((column for column in named if column is not None), None)
        others = [i for i, name in enumerate(names) if name and i not in (word, count, tag)]
        if count is not None or tag is not None:
            if word is not None or others:
                return Header(number, others[0] if word is None else word, count, tag)
        elif (
            word is not None
            and others
            and not all(
                len(cells[i]) < 3 and cells[i].isascii() and cells[i].lower() != "id"
                for i in others
            )
        ):
            return Header(number, word, None, None)
    return None


def parse_table(lines: list[str], delimiter: str, problems: Problems) -> WordList:
    """Read the word, count and tag of each row, and ignore other columns."""
    header = find_header(lines, delimiter)
    entries = WordList()
    skipped = 0 if header else _leading_number_columns(lines, delimiter)
    try:
        for number, row in _rows(lines, delimiter):
            if header is None:
                word, count, tag = _cells_by_shape(row[skipped:])
            elif number > header.line:
                row += [""] * (max(header.word, header.count_ or 0, header.tag or 0) + 1 - len(row))
                word = row[header.word].strip()
                count = "" if header.count_ is None else row[header.count_].strip()
                tag = "" if header.tag is None else row[header.tag].strip()
            else:
                continue
            value = parse_count(count) if count else None
            if not word:
                problems.add(number, delimiter.join(row), "has no word; left out")
                continue
            if count and value is None:
                problems.add(number, count, "is not a count; the word is kept without one")
            entries.append(word, value, tag or None)
    except csv.Error as error:
        raise HancutError(f"{problems.source} cannot be read as a table: {error}") from None
    return entries


def _column(names: list[str], heading: re.Pattern[str]) -> int | None:
    return next((index for index, name in enumerate(names) if heading.fullmatch(name)), None)


def _rows(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are neither blank nor comments, each with the number of its last line."""
    if _has_sound_quotes(lines, delimiter):
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        rows = ((reader.line_num, row) for row in reader)
    else:
        rows = ((number, line.split(delimiter)) for number, line in enumerate(lines, 1))
    return ((number, row) for number, row in rows if "".join(row).strip() and row[0][:2] != "# ")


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
    rows = [row for _, row in islice(_rows(lines[:100], delimiter), _HEADER_WITHIN)]
    skipped = 0
    while rows and all(len(row) > skipped + 1 for row in rows):
        cells, following = ([row[i].strip() for row in rows] for i in (skipped, skipped + 1))
        before_words = any(cell and not cell.isascii() for cell in following)
        if any(cells) and not (before_words and all(map(str.isdecimal, cells))):
            break
        skipped += 1
    return skipped


def _cells_by_shape(row: list[str]) -> tuple[str, str, str]:
    """Without a header, the two cells after the word may be a count and a tag, in either order."""
    count = tag = ""
    for cell in row[1:3]:
        cell = cell.strip()
        if not count and cell.lstrip("+-")[:1].isdecimal():
            count = cell
        elif not tag and TAG.fullmatch(cell):
            tag = cell
    return row[0].strip() if row else "", count, tag
