"""Undoes what a spreadsheet or database adds to a corpus: cells, other columns and row numbers."""

import re

from hancut.corpus.inline import HAN
from hancut.errors import HancutError
from hancut.files.table import Row, as_written, filled, find_heading, read_list
from hancut.files.tagnames import is_common_tag
from hancut.files.text import Input, kind_by_name
from hancut.problems import excerpt

# In the order of preference: hancut adds its own columns beside the uncut text.
_HEADINGS = ("tagged", "words|分[词詞](?:结果|結果)?", "tokens", "text|sentences?|句子|文本")
_STATE_HEADER = re.compile(r"(?:char|word|字|词)\w*\t\w+", re.IGNORECASE)
_STATE_ROW = re.compile(r'^(?:.[,;]|"[^"]"[,;\t])"?[BMIESO](?:[-+_]\w+)?"?$', re.IGNORECASE)
_ROW_NUMBER = re.compile(r"\d+\t")
_COLUMNS = re.compile(rf"\S \S+\t\S|\S\t\S+ \S|^__label__|[{HAN}][,;，、；]\w|\w[,;][{HAN}]")


def corpus_lines(source: Input) -> list[str]:
    """A file's lines. Of a table, its column of sentences, or else its cells parted by tabs."""
    is_sheet = source.kind == "a workbook" or kind_by_name(source.name) == "CSV"

    def is_header(cells: list[str], above: list[Row]) -> bool:
        # Elsewhere, `文本<TAB>n` may be a word and its tag.
        if not is_sheet and (above or len(cells) < 2 or is_common_tag(cells[1].strip())):
            return False
        is_widest = all(len(filled(cells)) > len(filled(title)) for _, title, _ in above)
        return is_widest and find_heading(cells, *_HEADINGS) is not None

    table = read_list(source, is_header)
    if source.kind == "JSON Lines" or not (table.top or is_sheet or _most(table.lines, _STATE_ROW)):
        return table.lines
    lines, column = [""] * len(table.lines), find_heading(table.headings, *_HEADINGS)
    for number, cells, _ in table:
        text = "\t".join(cells).rstrip("\t") if column is None else as_written(cells[column])
        lines[number - 1] = text.replace("\n", " ")
    return ["", *lines[1:]] if lines and _STATE_HEADER.fullmatch(lines[0].strip()) else lines


def without_row_numbers(lines: list[str]) -> list[str]:
    """Remove the number and tab from the start of each sentence, if every one has them."""
    sentences = [line for line in lines if line.strip()]
    if len(sentences) < 2 or not all(map(_ROW_NUMBER.match, sentences)):
        return lines
    return [line.partition("\t")[2] for line in lines]


def refuse_columns(lines: list[str], name: str) -> None:
    """Labels and commas would become words, or parts of words."""
    sample = filled(lines[:1000])
    tabs = {line.count("\t") for line in sample}
    if (len(sample) > 1 and len(tabs) == 1 and 0 not in tabs) or _most(sample, _COLUMNS):
        first = next(filter(_COLUMNS.search, sample), sample[0])
        raise HancutError(
            f"{name}, line {list(map(str.strip, lines)).index(first) + 1}: there are several"
            f" columns, or marks between the words, in {excerpt(first)}. Part words by spaces, and"
            " head a table's column of sentences 'words'. If the lines are right as they are, name"
            " their --format (format= in Python)"
        )


def _most(lines: list[str], pattern: re.Pattern[str]) -> bool:
    sample = filled(lines[:200])
    return 2 * sum(bool(pattern.search(line[:1000])) for line in sample) > len(sample)
