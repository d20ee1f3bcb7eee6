"""Recognises the layout of a word list, and reads it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import chain, islice, pairwise
from sys import intern

from hancut.errors import HancutError
from hancut.files.jsonlines import parse_literal
from hancut.files.table import Row, Table, as_written, filled, find_heading, read_list
from hancut.files.tagnames import is_common_tag
from hancut.files.text import Source, kind_by_name, open_input
from hancut.problems import Problems, excerpt
from hancut.wordlist import header
from hancut.wordlist.entries import SPLIT, Entry, WordList, count_and_tag, parse_count
from hancut.wordlist.lines import InDoubt, parse_lines

COMMENT = r"#+(?: +\S|!)"

_FIRST_ROWS = 10
_CEDICT_ENTRY = re.compile(r"(\S+) (\S+) \[[^\]]*\]+ /")
_LITERAL = re.compile(r"""[\[{][\s\[{(]*["']\w""")


def read_word_list(
    source: Source, *, encoding: str | None = None, trust_fields: bool = False
) -> WordList:
    """Read a list in any layout of docs/word-lists.md, or raise `HancutError` to say why not.

    `trust_fields` reads as jieba does: the 11 of `Windows 11` is a count, whatever the other lines
    show, and a count of 0 marks what is not a word.
    """
    with open_input(source, encoding) as opened:
        table = read_list(opened, header.is_header, comment=COMMENT)
    problems = Problems("line", table.name)
    entries = WordList()
    words, counts, tags = entries.words, entries.counts, entries.tags
    value_of = cache(parse_count)  # Most words share a few counts.
    for number, word, count, tag in _entries(table, trust_fields, problems):
        if not word or "\n" in word or "\n" in tag:
            fault = "has a line break in its cell" if word else "has no word"
            problems.add(number, table.lines[number - 1], f"{fault}; left out")
            continue
        words.append(word)
        value = None
        if count and (value := value_of(count)) is None:
            problems.add(number, count, "is not a count; the word is kept without one")
        if not trust_fields:
            value, tag = (0, "") if tag == SPLIT else (value or None, tag)
        counts.append(value)
        tags.append(intern(tag) if tag else None)
    problems.warn()
    return entries


def _entries(table: Table, trust_fields: bool, problems: Problems) -> Iterator[Entry]:
    first = list(islice(((n, x) for n, x in enumerate(table.lines, 1) if x.strip()), _FIRST_ROWS))
    if _LITERAL.match("".join(line.strip()[:100] for _, line in first[:3])):
        return _from_literal(table)
    if any(_CEDICT_ENTRY.match(line) for _, line in first):
        return _from_cedict(table.lines, problems)
    if table.top:
        return _by_heading(table, problems)
    start, heading = first[0] if first and header.is_heading_line(first[0][1]) else (0, "")
    is_sheet = bool(table.sheet) or kind_by_name(table.name) == "CSV"
    is_headed = len(re.findall(r"\w+", heading)) == 1
    if not is_sheet and re.fullmatch("[词詞].", heading.strip()):
        problems.add(start, heading, "is taken for a heading; to make it a word, give it a count")
    in_doubt: InDoubt = "word" if is_headed or is_sheet else "fields" if trust_fields else "ask"
    if not table.delimiter or (
        is_headed and not is_sheet and table.delimiter not in f"\t{heading}"
    ):
        lines = islice(enumerate(table.lines, 1), start, None)
        return parse_lines(lines, in_doubt, problems, is_headed)
    return _by_shape(table, start, in_doubt, problems, is_headed)


def _from_literal(table: Table) -> Iterator[Entry]:
    words = parse_literal("\n".join(table.lines))
    if not isinstance(words, list | set) or not all(isinstance(word, str) for word in words):
        raise HancutError(
            f"{table.name} begins {excerpt(''.join(table.lines[:9]))} like JSON, but is not one"
            " array of words. Put each word on a line of its own"
        )
    return ((1, word, "", "") for word in filled(list(words)))


def _from_cedict(lines: list[str], problems: Problems) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if match := _CEDICT_ENTRY.match(line):
            yield from ((number, word, "", "") for word in dict.fromkeys([match[2], match[1]]))
        elif line.strip() and not line.startswith("#"):
            problems.add(number, line, "is not a CC-CEDICT entry; left out")


def _by_heading(table: Table, problems: Problems) -> Iterator[Entry]:
    count, tag = (find_heading(table.headings, each) for each in (header.COUNT, header.TAG))
    word = header.word_column(table, problems, count, tag)
    rows = header.without_total(table, problems)
    if not rows and count is None and tag is None:
        raise _unknown_columns(table, table.top[-1])
    for number, cells, _ in rows:
        count_cell, tag_cell = ("" if i is None else cells[i].strip() for i in (count, tag))
        yield number, as_written(cells[word]).strip(), count_cell, tag_cell


def _by_shape(
    table: Table, start: int, in_doubt: InDoubt, problems: Problems, is_headed: bool
) -> Iterator[Entry]:
    """Without a header, a word may be followed only by its count and tag."""
    rows = (row for row in table if row[0] > start and "".join(row[1]).strip())
    first = list(islice(rows, _FIRST_ROWS))
    for _ in range(_title_rows(first)):
        number, _, text = first.pop(0)
        problems.add(number, text.strip(), "seems to be a title or header; left out")
    skipped = _leading_columns([cells for _, cells, _ in first])
    lines: list[tuple[int, str]] = []
    is_counted = any(filled(cells[skipped + 1 :]) for _, cells, _ in first)
    for row in chain(first, rows):
        number, cells, _ = row
        word, rest = "".join(cells[skipped : skipped + 1]).strip(), cells[skipped + 1 :]
        if len(rest) == 1 and (count := rest[0].strip()).isdecimal():
            yield number, as_written(word), count, ""
        elif (rest := filled(rest)) or not word or "\n" in word or (is_counted and cells[1:]):
            if not (fields := count_and_tag(word, rest)):
                raise _unknown_columns(table, row)
            yield number, as_written(word), *fields
        else:  # The only column, or a line that someone has added in jieba's format.
            lines.append((number, as_written(word)))
    yield from parse_lines(lines, in_doubt, problems, is_headed)


def _unknown_columns(table: Table, row: Row) -> HancutError:
    return HancutError(
        f"{table.name}, line {row[0]}: {excerpt(row[2].strip())} is not a word with its count and"
        " tag. If these are columns, head the one with the words 'word'. If they are words, put"
        " each on its own line. If this is one word, put it in double quotes"
    )


def _title_rows(rows: list[Row]) -> int:
    """How many rows open the file that are plainly unlike the counted rows below them."""
    counted = [any(parse_count(cell.strip()) is not None for cell in row[1][1:]) for row in rows]
    above = counted.index(True) if any(counted) else 0
    if not above or not all(counted[above:]) or len(rows) - above < 2:
        return 0
    number, cells, _ = rows[above - 1]
    has_headings = any(not is_common_tag(cell) for cell in filled(cells[1:2]))
    return above if has_headings or rows[above][0] > number + 1 else 0


def _leading_columns(rows: list[list[str]]) -> int:
    """How many blank or row-numbering columns stand before the words."""
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=False)]
    for index, (cells, following) in enumerate(pairwise(columns)):
        is_blank = not any(cells) and not all(map(str.isdecimal, following))
        if not (is_blank or (all(map(str.isdecimal, cells)) and not "".join(following).isascii())):
            return index
    return max(len(columns) - 1, 0)
