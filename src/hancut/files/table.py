"""The one reader of CSV, TSV and workbooks: for word lists, IDF tables, corpora and --column."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from hancut.errors import HancutError
from hancut.files.text import Input, kind_by_name
from hancut.problems import excerpt

Row = tuple[int, list[str], str]
"""The number of its first line, its cells, and its text as written, with the line end."""
IsHeader = Callable[[list[str], list[Row]], bool]
"""Whether these cells are headings, given the rows above them."""

DELIMITERS = "\t;|,"  # The comma is last, since it is also in texts and numbers.

_FORMULA = re.compile(r" *(?!-\d+(?:\.\d+)?\Z)[-=+@\t\r＝＋－＠]")
_HEADER_WITHIN = 30  # lines
_SAMPLE_LINES = 1000
_NOT_DELIMITING = re.compile(r'"[^"]*"|(?<=[^,] )\d+(?:,\d+)+(?!\S)')
_HEADING_NOISE = re.compile(r"[(（].*[)）]|[\W_]")
# Excel's hint about the delimiter, and the fence or rule of a list pasted from Markdown.
_FILLER = r"sep=.|```\w*|\|[:| ]*---[-:| ]*"


@dataclass
class Table:
    """Under a header, every row has as many cells as the header or more."""

    name: str
    delimiter: str
    """Empty if the lines are not parted into cells."""
    batches: Iterator[list[Row]]
    """The rows below the header, blank ones too, as they arrive."""
    top: list[Row]
    """Any title rows and then the header; empty if there is no header."""
    sheet: str | None = None
    lines: list[str] = field(default_factory=list)
    """The whole file, if `read_list` read it."""

    @property
    def headings(self) -> list[str]:
        return [cell.strip() for cell in self.top[-1][1]] if self.top else []

    def __iter__(self) -> Iterator[Row]:
        return chain.from_iterable(self.batches)


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in map(str.strip, cells) if cell]


def format_cell(cell: str | float, delimiter: str, is_sheet: bool = True) -> str:
    """For a spreadsheet, an apostrophe keeps text from being run as a formula."""
    if not isinstance(cell, str):
        return f"{cell:.15g}"
    if is_sheet and not cell[:1].isalnum() and _FORMULA.match(cell):
        cell = f"'{cell}"
    is_special = delimiter in cell or '"' in cell or "\n" in cell or "\r" in cell
    return quoted(cell) if is_special else cell


def as_written(cell: str) -> str:
    """A cell without the apostrophe of `format_cell`."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell, 1) else cell


def encode_table(rows: Iterable[Sequence[str | float]], kind: str | None) -> Iterator[bytes]:
    """The bytes of a file of that kind; for None, of plain lines with tabs."""
    if kind == "a workbook":
        from hancut.files.workbook import new_workbook

        yield new_workbook(rows)
        return
    if kind == "CSV":
        yield codecs.BOM_UTF8  # Excel reads UTF-8 only after this mark.
    delimiter = "," if kind == "CSV" else "\t"
    for row in rows:
        line = delimiter.join([format_cell(cell, delimiter, bool(kind)) for cell in row])
        yield f"{line}\n".encode(errors="backslashreplace")


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def find_heading(cells: list[str], *patterns: str) -> int | None:
    """The first column whose heading, less case and marks, fits the earliest of the patterns."""
    names = [_HEADING_NOISE.sub("", cell[:100]).lower() for cell in cells[:1000]]
    found = (i for each in patterns for i, name in enumerate(names) if re.fullmatch(each, name))
    return next(found, None)


def read_column(source: Input, column: str, sheet: str | None, size: int) -> Table:
    """Stream the table that has this column."""

    def is_header(cells: list[str], _: list[Row]) -> bool:
        return column.strip().casefold() in [cell.strip().casefold() for cell in cells]

    if source.kind == "a workbook":
        tables = [table for table in _sheets(source, is_header, sheet) if table.top]
        if len(tables) > 1:
            names = ", ".join(repr(table.sheet) for table in tables)
            raise HancutError(f"{source.name} has {column!r} in {names}: choose one with --sheet")
        table = (tables or _sheets(source, is_header, sheet))[0]
    else:
        blocks = source.blocks(size, verbatim=True)
        lines = (io.StringIO(block, newline="").readlines() for block in blocks)
        table = _text_table(source.name, lines, is_header, DELIMITERS)
    if not table.top:
        first = next((text.strip()[:200] for _, cells, text in table if filled(cells)), "")
        raise HancutError(f"{source.name} has no column {column!r}; it begins {first!r}")
    return table


def column_index(table: Table, column: str) -> int:
    """Where a heading is, in any letter case unless that is what tells two apart."""
    for spell in (str, str.casefold):
        names, wanted = list(map(spell, table.headings)), spell(column.strip())
        if names.count(wanted) > 1:
            raise HancutError(f"{table.name} has several columns called {column!r}")
        if wanted in names:
            return names.index(wanted)
    raise HancutError(f"{table.name} has no column {column!r}, only {', '.join(names[:20])}")


def read_list(
    source: Input, is_header: IsHeader, delimiters: str = DELIMITERS, comment: str = ""
) -> Table:
    """Read a whole file that need not be a table. Lines that match `comment` become blank."""
    if source.kind == "a workbook":
        table, *others = _sheets(source, is_header, None)
        if others:
            raise HancutError(f"{source.name} has several sheets: save one of them by itself")
        rows = list(table)
        table.batches, table.lines = iter([rows]), [text for *_, text in table.top + rows]
        return table
    unread = re.compile(rf"(?:{_FILLER})\s*$|{comment or '$'}").match
    lines = ["" if line < "~" and unread(line) else line for line in source.records()]
    blocks = (
        [f"{line.strip(' ')}\n" for line in lines[start : start + _SAMPLE_LINES]]
        for start in range(0, len(lines), _SAMPLE_LINES)
    )
    table = _text_table(source.name, blocks, is_header, delimiters)
    table.lines = lines
    return table


def _sheets(source: Input, is_header: IsHeader, wanted: str | None) -> list[Table]:
    from hancut.files.workbook import read_sheets

    tables = []
    for title, cells in read_sheets(source, wanted):
        rows = ((n, row, "\t".join(row)) for n, row in enumerate(cells, 1))
        first = list(islice(rows, _HEADER_WITHIN))
        _, top = _find_header({"\t": first}, is_header)
        blank = [""] * len(top[-1][1]) if top else []
        tables.append(Table(source.name, "\t", _padded(first[len(top) :], rows, blank), top, title))
    return tables or [Table(source.name, "\t", iter([]), [])]


def _padded(first: list[Row], rows: Iterator[Row], blank: list[str]) -> Iterator[list[Row]]:
    for batch in chain([first], iter(lambda: list(islice(rows, _SAMPLE_LINES)), [])):
        yield [(number, cells + blank[len(cells) :], text) for number, cells, text in batch]


def _text_table(name: str, blocks: Iterator[list[str]], is_header: IsHeader, marks: str) -> Table:
    lines: list[str] = []
    delimiter, top, used = "", list[Row](), 0
    for block in blocks:
        lines += block
        readings = {mark: list(_first_rows(lines, mark)) for mark in marks}
        delimiter, top = _find_header(readings, is_header)
        used = readings[delimiter][len(top)][0] - 1 if top else 0
        if len(lines) >= _HEADER_WITHIN or (top and (top[-1][1][1:] or filled(lines[used:]))):
            break
    width = len(top[-1][1]) if top else 0
    by_name = {"CSV": ",", "TSV": "\t"}.get(kind_by_name(name) or "", "")
    if width == 1:
        delimiter = by_name or ","
    elif not top:
        sample = [_NOT_DELIMITING.sub("x", line[:1000]) for line in filled(lines[:_SAMPLE_LINES])]
        common = (mark for mark in marks if 2 * sum(mark in line for line in sample) > len(sample))
        delimiter = next(common, by_name)
    rest = chain([lines[used:]], blocks)
    return Table(name, delimiter, _batches(name, rest, delimiter or "\t", width, used + 1), top)


def _first_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """The rows in which a header may stand, and a blank one that tells where they end."""
    reader = csv.reader((line[:4000] for line in lines[:_HEADER_WITHIN]), delimiter=delimiter)
    start = 0
    for cells in reader:
        yield start + 1, cells, "".join(lines[start : reader.line_num])
        start = reader.line_num
    yield start + 1, [], ""


def _find_header(readings: dict[str, list[Row]], is_header: IsHeader) -> tuple[str, list[Row]]:
    """The first header under any delimiter, which it thereby settles, with the rows above it."""
    everywhere = [d for d, rows in readings.items() if all(c[1:] for _, c, _ in rows if filled(c))]
    found = [
        (delimiter, rows[: index + 1])
        for delimiter, rows in readings.items()
        for index, (_, cells, _) in enumerate(rows)
        if is_header(cells, rows[:index]) and (index == 0 or delimiter in (everywhere or readings))
    ]
    found.sort(key=lambda header: (header[1][-1][0], -len(header[1][-1][1])))
    for delimiter, top in found:
        # A lone heading directly above a header is that table's title.
        widths = [len(filled(cells)) for _, cells, _ in top[:-1] if filled(cells)]
        if widths == [1] and len(top[-1][1]) > 1:
            return delimiter, top
        if len(filled(top[-1][1])) > 1:
            break
    return found[0] if found else ("", [])


def _batches(
    name: str, blocks: Iterator[list[str]], delimiter: str, width: int, number: int
) -> Iterator[list[Row]]:
    waiting: deque[str] = deque()

    def has_line() -> bool:
        if not waiting:
            waiting.extend(next(filter(None, blocks), ()))
        return bool(waiting)

    def feed(taken: list[str]) -> Iterator[str]:
        yield taken[0]
        while has_line():
            taken.append(waiting.popleft())
            yield taken[-1]

    while has_line():
        batch, end = list[Row](), number + len(waiting)
        if rows := _regular_rows(waiting, delimiter, width):
            batch, number = list(zip(range(number, end), rows, waiting, strict=True)), end
            waiting.clear()
        while number < end:
            taken, length = [text := waiting.popleft()], 1
            place = f"{name}, line {number}"
            if '"' not in text:
                cells = text.rstrip("\r\n").split(delimiter)
            elif parsed := _quoted_row(feed(taken), taken, delimiter, width, place):
                cells, text, length = parsed, "".join(taken), len(taken)
            else:
                waiting.extendleft(reversed(taken[1:]))
                cells = text.rstrip("\r\n").split("\t")
                # Left bare, the quote would pair with one in a cell that is added to the row.
                content = "\t".join(quoted(cell) if '"' in cell else cell for cell in cells)
                text = content + text[len(text.rstrip("\r\n")) :]
            row = number, cells, text
            batch.append(_fitted(row, delimiter, width, place) if 0 < width != len(cells) else row)
            number += length
        yield batch


def _regular_rows(lines: deque[str], delimiter: str, width: int) -> list[list[str]] | None:
    """The usual case, in one call: each line is one whole row."""
    try:
        rows = list(csv.reader(lines, delimiter=delimiter, strict=True))
    except csv.Error:
        return None
    widths = set(map(len, rows))
    is_regular = len(rows) == len(lines) and widths == {width or max(*widths, 1)}
    return rows if is_regular and f'{delimiter} "' not in "".join(lines) else None


def _quoted_row(
    feed: Iterator[str], lines: list[str], delimiter: str, width: int, place: str
) -> list[str] | None:
    """The cells of a row with a quote; None if that is text, as it often is in TSV."""
    is_spaced = f'{delimiter} "' in lines[0]
    reader = csv.reader(feed, delimiter=delimiter, skipinitialspace=is_spaced, strict=True)
    try:
        cells = next(reader)
    except csv.Error as error:
        if delimiter == "\t" or width == 1:
            return None
        fault = f"a quoted cell does not end properly in {excerpt(lines[0].strip())} ({error})"
        raise HancutError(f"{place}: {fault}") from None
    if delimiter != "\t" or len(lines) == 1:
        return cells
    if width == 1:
        raise HancutError(
            f"{place}: the quote in {excerpt(lines[0].strip())} could be text, or"
            f" open a cell of {len(lines)} lines. Save the table as CSV"
        )
    tabs = {line.count("\t") for line in lines if line.strip()}
    return None if len(tabs) == 1 and tabs <= {width - 1 if width else max(tabs)} else cells


def _fitted(row: Row, delimiter: str, width: int, place: str) -> Row:
    """Give a row as many cells as the header, so that an added one lands in its column."""
    number, cells, text = row
    content, extra = text.rstrip("\r\n"), len(cells) - width
    end = text[len(content) :]
    if not content.strip():
        return number, [""] * width, end
    if extra < 0:
        return number, cells + [""] * -extra, content + delimiter * -extra + end
    if width > 1 and content.endswith(delimiter * extra):
        return number, cells[:width], content[:-extra] + end
    if width == 1 and delimiter != "\t":
        return number, [content], quoted(content) + end
    raise HancutError(
        f"{place}: {len(cells)} cells under {width} headings in {excerpt(content)}."
        f" Put quotes around any text that holds {delimiter!r}"
    )
