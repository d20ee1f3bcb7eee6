"""Parses word lists that have columns: tab-separated files and spreadsheets' CSV."""

from collections.abc import Iterator
from itertools import islice
from sys import intern

from hancut.files.tagnames import is_common_tag
from hancut.problems import Problems
from hancut.wordlist.entries import TAG, WordList, parse_count
from hancut.wordlist.header import Header, find_header
from hancut.wordlist.rows import Rows, first_rows, table_rows
from hancut.wordlist.spaced import parse_line

_Cells = Iterator[tuple[int, str, str, str]]
"""The line number, word, count and tag of each row."""


def parse_table(lines: list[str], delimiter: str, problems: Problems) -> WordList:
    """Read the word, count and tag of each row, and ignore other columns."""
    header = find_header(lines, delimiter)
    rows = table_rows(lines, delimiter)
    if header:
        cells = _cells_by_heading(rows, header)
    else:
        for number, _ in islice(rows, _title_rows(lines, delimiter)):
            problems.add(number, lines[number - 1], "seems to be a title or header; left out")
        cells = _cells_by_shape(rows, lines, delimiter)
    entries = WordList()
    words, counts, tags = entries.words, entries.counts, entries.tags
    for number, word, count, tag in cells:
        if not word:
            problems.add(number, lines[number - 1], "has no word; left out")
            continue
        if "\n" in word or "\n" in tag:
            cell = word if "\n" in word else tag
            problems.add(number, cell, "has a line break in its cell; left out")
            continue
        value = parse_count(count) if count else None
        if count and value is None:
            problems.add(number, count, "is not a count; the word is kept without one")
        words.append(word)
        counts.append(value)
        tags.append(intern(tag) if tag else None)
    return entries


def _title_rows(lines: list[str], delimiter: str) -> int:
    """How many rows open the file that are plainly unlike the counted rows below them."""
    rows = list(first_rows(lines, delimiter))
    counted = [any(parse_count(cell.strip()) is not None for cell in row[1:]) for _, row in rows]
    above = counted.index(True) if any(counted) else 0
    if not above or not all(counted[above:]) or len(rows) - above < 2:
        return 0
    (number, last), (first_number, _) = rows[above - 1], rows[above]
    has_headings = any(cell.strip() and not is_common_tag(cell.strip()) for cell in last[1:2])
    return above if has_headings or first_number > number + 1 else 0


def _leading_number_columns(lines: list[str], delimiter: str) -> int:
    """How many blank or row-numbering columns stand before the words."""
    rows = [row for _, row in first_rows(lines, delimiter)]
    skipped = 0
    while rows and all(len(row) > skipped + 1 for row in rows):
        cells, following = ([row[i].strip() for row in rows] for i in (skipped, skipped + 1))
        before_words = any(cell and not cell.isascii() for cell in following)
        is_blank = not any(cells) and not all(map(str.isdecimal, following))
        if not (is_blank or (before_words and all(map(str.isdecimal, cells)))):
            break
        skipped += 1
    return skipped


def _cells_by_heading(rows: Rows, header: Header) -> _Cells:
    line, word, count, tag = header
    for number, row in rows:
        if number > line:
            size = len(row)
            yield (
                number,
                row[word].strip() if word < size else "",
                row[count].strip() if count is not None and count < size else "",
                row[tag].strip() if tag is not None and tag < size else "",
            )


def _cells_by_shape(rows: Rows, lines: list[str], delimiter: str) -> _Cells:
    """Without a header, the two cells after the word may be a count and a tag, in either order."""
    first = _leading_number_columns(lines, delimiter)
    for number, row in rows:
        word, count, tag = row[first].strip() if first < len(row) else "", "", ""
        for cell in row[first + 1 : first + 3]:
            cell = cell.strip()
            if not count and (cell.isdecimal() or cell.lstrip("+-")[:1].isdecimal()):
                count = cell
            elif is_common_tag(cell) or (not tag and TAG.fullmatch(cell)):
                tag = cell
        if len(row) == 1 and delimiter == "\t":
            # Someone may have added a line in jieba's format.
            entry = parse_line(lines[number - 1].strip())
            if not entry.doubtful:
                word, tag = entry.word, entry.tag or ""
                count = "" if entry.frequency is None else str(entry.frequency)
        yield number, word, count, tag
