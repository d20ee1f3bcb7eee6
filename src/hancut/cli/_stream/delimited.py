"""Adds a cell to each row of CSV or TSV. The rest of the row is kept as it was written."""

import codecs
import csv
import io
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from hancut.cli._stream.inputs import Input
from hancut.cli._stream.task import Task
from hancut.errors import HancutError
from hancut.files.text import read_blocks

_DELIMITERS = ",\t;|"
_HEADER_WITHIN = 30  # lines
_LONGEST_CELL = 1 << 24  # characters
_FORMULA_SIGNS = tuple(sign.encode() for sign in "=+-@\t\r＝＋－＠")


class _Header(NamedTuple):
    names: list[str]
    position: int  # of the column to read
    delimiter: str
    last_line: int


_Row = tuple[str, str, str]
"""A row as it was written but with all its cells, its text, and its line end."""


def add_column(task: Task, source: Input) -> Iterator[bytes]:
    csv.field_size_limit(_LONGEST_CELL)
    blocks = _line_lists(read_blocks(source.file, encoding=task.encoding, verbatim=True))
    lines: list[str] = []
    header = None
    while header is None and len(lines) < _HEADER_WITHIN and (more := next(blocks, None)):
        lines += more
        lines[0] = lines[0].removeprefix("\ufeff")
        header = _find_header(lines[:_HEADER_WITHIN], task.column, source.path)
    if header is None:
        first = next((line.strip()[:200] for line in lines if line.strip()), "")
        raise HancutError(f"{source.name} has no column {task.column!r}; it begins {first!r}")
    names = [name.strip() for name in header.names]
    if names.count(names[header.position]) > 1:
        raise HancutError(f"{source.name} has several columns called {task.column!r}")
    if task.into in names:
        raise HancutError(f"there is a column {task.into!r} already: name the new one with --into")

    top, end = _without_end("".join(lines[: header.last_line]))
    delimiter = header.delimiter.encode()
    into = _cell(task.into.encode(errors="backslashreplace"), delimiter)
    yield _byte_order_mark(source) + top.encode() + into + end.encode()
    rows = _rows(chain([lines[header.last_line :]], blocks), header, source.name, task.block_size)
    yield from task.spread(partial(_extend, task, delimiter), rows)


def _byte_order_mark(source: Input) -> bytes:
    """Excel reads UTF-8 only after this mark, and it is what saves the other encodings."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(source.head)
    except UnicodeDecodeError:
        return codecs.BOM_UTF8
    return codecs.BOM_UTF8 if source.head.startswith(codecs.BOM_UTF8) else b""


def _line_lists(pieces: Iterator[str]) -> Iterator[list[str]]:
    """Yield the lines that have arrived, with their own line ends."""
    unfinished: list[str] = []
    for piece in pieces:
        # A CR that ends a piece may be half of a CRLF.
        if end := max(piece.rfind("\n"), piece.rfind("\r", 0, -1)) + 1:
            yield io.StringIO("".join([*unfinished, piece[:end]]), newline="").readlines()
            unfinished.clear()
        unfinished.append(piece[end:])
    if any(unfinished):
        yield io.StringIO("".join(unfinished), newline="").readlines()


def _find_header(lines: list[str], column: str, path: str) -> _Header | None:
    """The first of the widest rows that name the column, which also settles the delimiter."""
    found = []
    for delimiter in "\t" + _DELIMITERS if ".tsv" in path.lower() else _DELIMITERS:
        reader = csv.reader(
            (line[: _LONGEST_CELL // _HEADER_WITHIN] for line in lines), delimiter=delimiter
        )
        for names in reader:
            loose = [name.strip().casefold() for name in names]
            if (wanted := column.strip().casefold()) in loose:
                position = names.index(column) if column in names else loose.index(wanted)
                found.append(_Header(names, position, delimiter, reader.line_num))
    return max(found, key=lambda h: (len(h.names), -h.last_line), default=None)


def _without_end(row: str) -> tuple[str, str]:
    content = row.rstrip("\r\n")
    return content, row[len(content) :] or "\n"


def _rows(
    blocks: Iterator[list[str]], header: _Header, name: str, size: int
) -> Iterator[list[_Row]]:
    """Yield lists of rows, of about `size` characters or what has arrived."""
    waiting: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for lines in chain([[]], blocks):
            waiting.extend(lines)
            while waiting:
                taken.append(waiting.popleft())
                yield taken[-1]

    read = partial(csv.reader, delimiter=header.delimiter, strict=True)
    reader, number, filled = read(feed()), header.last_line + 1, 0
    batch: list[_Row] = []
    while True:
        is_unquoted = False
        try:
            cells = next(reader, None)
        except csv.Error as error:
            if header.delimiter != "\t" and len(header.names) > 1:
                raise HancutError(
                    f"{name}, line {number}: a quoted cell does not end properly ({error})"
                ) from None
            # Programs often write such files without quoting, so this quote is part of the text.
            waiting.extendleft(reversed(taken[1:]))
            del taken[1:]
            reader, is_unquoted = read(feed()), True
            cells = taken[0].rstrip("\r\n").split("\t")
        if cells is None:
            return
        content, end = _without_end("".join(taken))
        if is_unquoted:  # Left bare, it would pair with a quote in the new cell.
            content = "\t".join(_quoted(cell) if '"' in cell else cell for cell in cells)
        if len(cells) == len(header.names):
            batch.append((content, cells[header.position], end))
        else:
            batch.append((*_fitted(content, cells, header, f"{name}, line {number}"), end))
        number, filled = number + len(taken), filled + len(content) + 1
        taken.clear()
        if filled >= size or not waiting:
            yield batch
            batch, filled = [], 0


def _fitted(content: str, cells: list[str], header: _Header, place: str) -> tuple[str, str]:
    """Give a row as many cells as the header, so that the new one lands in its column."""
    extra = len(cells) - len(header.names)
    if not content.strip():
        return "", ""
    if extra < 0:
        text = cells[header.position] if header.position < len(cells) else ""
        return content + header.delimiter * -extra, text
    if content.endswith(header.delimiter * extra) and len(header.names) > 1:
        return content[:-extra], cells[header.position]
    if len(header.names) == 1 and header.delimiter != "\t":
        return _quoted(content), content
    raise HancutError(
        f"{place}: {len(cells)} cells under {len(header.names)} headings."
        f" Put quotes around any text that holds {header.delimiter!r}"
    )


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _extend(task: Task, delimiter: bytes, rows: list[_Row]) -> bytes:
    values = task.cells([text for _, text, _ in rows], as_json=False)
    return b"".join(
        [
            content.encode() + _cell(value, delimiter) + end.encode() if content else end.encode()
            for (content, _, end), value in zip(rows, values, strict=True)
        ]
    )


def _cell(value: bytes, delimiter: bytes) -> bytes:
    """What to append to a row so that a spreadsheet shows `value` as text."""
    if value.lstrip(b" ").startswith(_FORMULA_SIGNS):
        value = b"'" + value
    if delimiter in value or b'"' in value or b"\n" in value or b"\r" in value:
        return b'%b"%b"' % (delimiter, value.replace(b'"', b'""'))
    return delimiter + value
