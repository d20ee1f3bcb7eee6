"""Reads and writes IDF tables: jieba's `word weight` lines, or a table with those two columns."""

import math
import re
import unicodedata
from collections.abc import Mapping
from functools import partial

from hancut.errors import HancutError
from hancut.files import FilePath
from hancut.files.table import DELIMITERS, filled, find_heading, quoted, read_list
from hancut.files.text import open_input, write_text
from hancut.problems import Problems, excerpt
from hancut.wordlist import header

_WEIGHT = "idf(?:值|value)?|weight|[权權]重"
_NEEDS_QUOTES = re.compile(r'[\s",;|]')
_MOST_TITLE_ROWS = 3


def write_weights(weights: Mapping[str, float], path: FilePath) -> None:
    write_text((f"{_cell(word)} {weight!r}\n" for word, weight in weights.items()), path)


def read_weights(path: str, encoding: str | None) -> dict[str, float]:
    with open_input(path, encoding) as opened:
        is_header = partial(header.is_header, value=_WEIGHT)
        table = read_list(opened, is_header, DELIMITERS + " ", comment=r"#+ +[^\d\s]")
    weights: dict[str, float] = {}
    titles = Problems("line", path)
    value = find_heading(table.headings, _WEIGHT)
    columns = () if value is None else (header.word_column(table, titles, value), value)
    for number, row, text in header.without_total(table, titles) if columns else table:
        if not (cells := filled(row)):
            continue
        cells = [row[index].strip() for index in columns] or cells
        if len(cells) == 2 and cells[0] and (weight := _number(cells[1])) is not None:
            weights[cells[0]] = weight
        elif weights or columns or titles.count >= _MOST_TITLE_ROWS:
            line = excerpt(text.strip())
            raise HancutError(f"{path}, line {number}: {line} is not a word and its weight")
        else:
            titles.add(number, text.strip(), "seems to be a title or header; left out")
    if not weights:
        raise HancutError(f"{path} must have two columns: a word and its weight")
    titles.warn()
    return weights


def _cell(word: str) -> str:
    if "\n" in word or "\r" in word:
        raise HancutError(f"an IDF file cannot hold the line break in {word!r}")
    return quoted(word) if _NEEDS_QUOTES.search(word) else word


def _number(cell: str) -> float | None:
    try:
        value = float(unicodedata.normalize("NFKC", cell).replace(",", "."))
    except ValueError:
        return None
    return value if math.isfinite(value) else None
