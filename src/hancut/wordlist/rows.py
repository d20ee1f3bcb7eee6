"""Splits the lines of a table into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _csv import Reader

Rows = Iterator[tuple[int, list[str]]]

_HEADER_WITHIN = 10
_COMMENT = re.compile(r"# +\S")


def table_rows(lines: list[str], delimiter: str) -> Rows:
    """The rows that are neither blank nor comments, each with the number of its last line."""
    reader = _csv_reader(lines, delimiter) if _has_sound_quotes(lines, delimiter) else None
    for number, row in enumerate(reader or (line.split(delimiter) for line in lines), 1):
        if row and (row[0].isalnum() or ("".join(row).strip() and not _COMMENT.match(row[0]))):
            yield reader.line_num if reader else number, row


def first_rows(lines: list[str], delimiter: str) -> Rows:
    return islice(table_rows(lines[:100], delimiter), _HEADER_WITHIN)


def _csv_reader(lines: list[str], delimiter: str) -> "Reader":
    ended = (line.rstrip(" ") + "\n" for line in lines)
    return csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)


def _has_sound_quotes(lines: list[str], delimiter: str) -> bool:
    """Whether quotes enclose cells. If not they are text, and an odd one must not swallow rows."""
    if not any('"' in line for line in lines):
        return False
    try:
        cells = (cell for row in _csv_reader(lines, delimiter) for cell in row)
        return not any("\n" in cell and "\t" in cell for cell in cells)
    except csv.Error:
        return False
