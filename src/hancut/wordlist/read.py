"""Recognises the layout of a word list and hands it to the right parser."""

import re
from itertools import islice

from hancut.errors import HancutError
from hancut.files.tagnames import is_common_tag
from hancut.files.text import Source, is_csv_name, read_records, source_name
from hancut.problems import Problems, excerpt
from hancut.wordlist.entries import WordList, parse_count
from hancut.wordlist.header import find_header, is_heading_line
from hancut.wordlist.spaced import InDoubt, parse_spaced
from hancut.wordlist.table import parse_table

_SAMPLE_LINES = 200
_TITLE_LINES = 3
# Excel's hint about the delimiter, an empty cell, and the fence around a pasted list.
_FILLER = re.compile(r'sep=.|""|```\w*')
_CEDICT_ENTRY = re.compile(r"(\S+) (\S+) \[[^\]]*\]+ /")


def read_word_list(
    source: Source, *, encoding: str | None = None, trust_fields: bool = False
) -> WordList:
    """Read a plain list, jieba's `word [count] [tag]`, CC-CEDICT, or a tab-separated or CSV table.

    A line such as `Windows 11` raises `HancutError` unless the other lines show whether 11 is a
    count. With `trust_fields` it always is, as in jieba.
    """
    name = source_name(source)
    lines = [
        "" if line[:1] in 's"`' and _FILLER.fullmatch(line) else line.replace("\xa0", " ")
        for line in read_records(source, encoding=encoding)
    ]
    filled = (line for line in lines if line.strip() and not line.startswith(("# ", "#!")))
    sample = [line[:1000] for line in islice(filled, _SAMPLE_LINES)]
    problems = Problems("line", name)
    is_csv = is_csv_name(name)
    if 2 * sum(1 for line in sample if _CEDICT_ENTRY.match(line)) > len(sample):
        entries = _parse_cedict(lines, problems)
    elif delimiter := _find_delimiter(lines, sample, name, is_csv):
        entries = parse_table(lines, delimiter, problems)
    else:
        is_one_column = _blank_heading(lines) == 1 or is_csv
        in_doubt: InDoubt = "word" if is_one_column else "fields" if trust_fields else "ask"
        entries = parse_spaced(lines, name, in_doubt)
    problems.warn()
    return entries


def _parse_cedict(lines: list[str], problems: Problems) -> WordList:
    entries = WordList()
    for number, line in enumerate(lines, 1):
        if match := _CEDICT_ENTRY.match(line):
            for word in dict.fromkeys([match[2], match[1]]):
                entries.append(word)
        elif line.strip() and not line.startswith("#"):
            problems.add(number, line, "is not a CC-CEDICT entry; left out")
    return entries


def _find_delimiter(lines: list[str], sample: list[str], name: str, is_csv: bool) -> str | None:
    """What parts the columns; None for a list in which commas and the like belong to words."""
    for delimiter in "\t;,|，":
        if any(delimiter in line for line in sample) and find_header(lines, delimiter):
            return delimiter
    if 2 * sum("\t" in line.strip() for line in sample) > len(sample):
        return "\t"
    for delimiter in ";,|":
        rows = [line.split(delimiter) for line in sample if delimiter in line]
        if 2 * len(rows) <= len(sample):
            continue
        if is_csv or 2 * sum(map(_looks_like_cells, rows)) > len(rows):
            return delimiter
        if len(rows) == len(sample) and not any(row[1].startswith(" ") for row in rows):
            raise HancutError(
                f"{name}: every line has {delimiter!r} in it, as in {excerpt(sample[0])}. If that"
                " parts columns, add a header row that names the 'word' column. If it parts words,"
                " put each on its own line. If it belongs to the word, add a tab and a count"
            )
    return None


def _looks_like_cells(row: list[str]) -> bool:
    last = row[-1].strip()
    if row[0].startswith('"') or not last:
        return any(cell.strip() for cell in row)
    cells = [cell.strip(' "') for cell in row[1:]]
    return any(parse_count(cell) is not None or is_common_tag(cell) for cell in cells)


def _blank_heading(lines: list[str]) -> int:
    """Blank out a header such as `word` or `word freq tag`, and a title set apart above it.

    Return how many columns the header names, or 0 if there is none.
    """
    filled = (i for i, line in enumerate(lines) if line.strip() and not line.startswith("# "))
    for rank, index in enumerate(islice(filled, _TITLE_LINES + 1)):
        names = lines[index].split()
        is_set_apart = rank == 0 or not lines[index - 1].strip()
        if is_heading_line(names) and (len(names) > 1 or is_set_apart):
            lines[: index + 1] = [""] * (index + 1)
            return len(names)
    return 0
