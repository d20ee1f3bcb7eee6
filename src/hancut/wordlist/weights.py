"""Reads and writes IDF tables: jieba's `word weight` lines, or a CSV or tab-separated table."""

import math
import os
import re
import unicodedata
from collections.abc import Mapping

from hancut.errors import HancutError
from hancut.files.text import read_records, write_text
from hancut.problems import Problems, excerpt
from hancut.wordlist.header import find_header
from hancut.wordlist.rows import first_rows, table_rows

_WEIGHT_HEADING = re.compile(r"idf(?:值|[ _]?value)?|weight|[权權]重", re.IGNORECASE)
_NEEDS_QUOTES = re.compile(r'[\s",;|]')
_SAMPLE_LINES = 200
_MOST_TITLE_ROWS = 3


def write_weights(weights: Mapping[str, float], path: str | os.PathLike[str]) -> None:
    write_text((f"{_quoted(word)} {weight!r}\n" for word, weight in weights.items()), path)


def read_weights(path: str, encoding: str | None) -> dict[str, float]:
    lines = read_records(path, encoding=encoding)
    lines = ["" if line.startswith(("```", "sep=")) else line for line in lines]
    delimiter = _find_delimiter(lines)
    header_line, columns = _find_columns(lines, delimiter)
    weights: dict[str, float] = {}
    titles = Problems("line", path)
    for number, row in table_rows(lines, delimiter):
        if number <= header_line:
            continue
        cells = [cell for cell in map(str.strip, row) if cell]
        if columns:
            cells = [row[i].strip() for i in columns if i < len(row)]
        if len(cells) == 2 and cells[0] and (weight := _number(cells[1])) is not None:
            weights[cells[0]] = weight
        elif weights or columns or titles.count == _MOST_TITLE_ROWS:
            raise HancutError(
                f"{path}, line {number}: {excerpt(lines[number - 1])} is not a word and its weight"
            )
        else:
            titles.add(number, lines[number - 1], "seems to be a title or header; left out")
    if not weights:
        raise HancutError(f"{path} must have two columns: a word and its weight")
    titles.warn()
    return weights


def _quoted(word: str) -> str:
    if "\n" in word or "\r" in word:
        raise HancutError(f"an IDF file cannot hold the line break in {word!r}")
    return '"' + word.replace('"', '""') + '"' if _NEEDS_QUOTES.search(word) else word


def _find_delimiter(lines: list[str]) -> str:
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip()]
    # Spaces part the columns of a saved table even if most of its words hold commas.
    unquoted = [re.sub(r'"[^"]*"', "", line) for line in sample]
    return next((d for d in "\t;|," if 2 * sum(d in line for line in unquoted) > len(sample)), " ")


def _find_columns(lines: list[str], delimiter: str) -> tuple[int, tuple[int, int] | None]:
    """The header's line, and its columns of words and weights; 0 and None without a header."""
    for number, row in first_rows(lines, delimiter):
        names = [cell.strip() for cell in row]
        weights = [i for i, name in enumerate(names) if _WEIGHT_HEADING.fullmatch(name)]
        others = [i for i, name in enumerate(names) if name and i not in weights]
        if any(_number(name) is not None for name in names):
            continue
        header = find_header([lines[number - 1]], delimiter)
        if weights and (header or len(others) == 1):
            return number, (header.word if header else others[0], weights[0])
    return 0, None


def _number(cell: str) -> float | None:
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
