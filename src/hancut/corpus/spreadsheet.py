"""Undoes what a spreadsheet or database adds to a corpus: CSV syntax and row numbers."""

import csv
import re

from hancut.errors import HancutError
from hancut.files.text import is_csv_name

_SAMPLE_LINES = 200
_STATE_ROW = re.compile(r'(?:.[,;]|"[^"]"[,;\t])"?[BMIESO](?:[-+_]\w+)?"?\s*', re.IGNORECASE)
_ROW_NUMBER = re.compile(r"\d+\t")
_HEADING = re.compile(
    r"\w*\t?(?:text|sentences?|句子|文本)|(?:char|word|字|词)\w*\t\w+", re.IGNORECASE
)


def without_csv(lines: list[str], name: str) -> list[str]:
    """If the lines are CSV, the same lines with tabs between their cells and no header."""
    sample = [line for line in lines[:_SAMPLE_LINES] if line.strip()]
    has_state_rows = 2 * sum(1 for line in sample if _STATE_ROW.fullmatch(line)) > len(sample)
    if not (has_state_rows or (sample and is_csv_name(name))):
        return lines
    # A delimiter is in nearly every row; with one column there is none, and only quotes to undo.
    common = (d for d in ";,\t" if 10 * sum(d in line for line in sample) > 9 * len(sample))
    delimiter = next(common, "\t")
    try:
        rows = [next(csv.reader([line], delimiter=delimiter)) for line in lines]
    except csv.Error as error:
        raise HancutError(f"{name} cannot be read as CSV: {error}") from None
    for number, row in enumerate(rows, 1):
        cells = [cell.strip() for cell in row if cell.strip() and not cell.isdecimal()]
        if len(cells) > 1 and any(" " in cell for cell in cells):
            raise HancutError(
                f"{name}, line {number}: there are several columns of text. Keep only the one"
                " with the sentences, or rename the file to .txt if it is not CSV"
            )
    lines = ["\t".join(row) for row in rows]
    return ["", *lines[1:]] if _HEADING.fullmatch(lines[0].strip()) else lines


def without_row_numbers(lines: list[str]) -> list[str]:
    """Remove the number and tab from the start of each sentence, if every one has them."""
    filled = [line for line in lines if line.strip()]
    if len(filled) < 2 or not all(map(_ROW_NUMBER.match, filled)):
        return lines
    return [line.partition("\t")[2] for line in lines]
