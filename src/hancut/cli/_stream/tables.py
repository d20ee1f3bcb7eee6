"""Writes a table again with a column added. The rest is kept as it was written."""

import codecs
import json
from collections.abc import Collection, Generator, Iterator
from functools import partial
from itertools import chain, starmap
from typing import Any

from hancut.cli._stream.task import Task
from hancut.cli._texts import Texts
from hancut.errors import HancutError
from hancut.files.columns import Batch
from hancut.files.table import Row, Table, encode_table, format_cell
from hancut.files.text import Input, kind_by_name

_SHEETS = ("CSV", "TSV", "a workbook")


def add_column(task: Task, texts: Texts, output: str | None) -> Generator[bytes, None, None]:
    for source in texts.inputs():
        table, batches = texts.read(source, size=task.block_size)
        kind, wanted = "CSV" if source.kind == "text" else source.kind, kind_by_name(output)
        if wanted not in (kind, None) and not (kind in _SHEETS and wanted in _SHEETS):
            raise HancutError(f"{source.name} is {kind}, so the output is too: rename {output}")
        if kind != "JSON Lines" and len(texts.paths) > 1:
            raise HancutError(f"{source.name} is {kind}: give such files one at a time")
        if kind == "JSON Lines":
            yield from task.spread(partial(_json_lines, task), batches)
        elif kind != "Parquet":
            yield from _sheet(task, source, table, batches, wanted)
        elif output is None or output.lower().endswith(".gz"):
            raise HancutError("Parquet needs -o FILE.parquet")
        else:
            yield from _parquet(task, table, batches)


def _check_new(task: Task, names: Collection[str]) -> None:
    if task.into in names:
        raise HancutError(f"there is a column {task.into!r} already: name the new one with --into")


def _as_json(task: Task, batch: Batch) -> list[bytes]:
    values = task.cells([text or "" for text in batch.texts], as_json=True)
    return [b"null" if t is None else value for t, value in zip(batch.texts, values, strict=True)]


def _json_lines(task: Task, batch: Batch) -> bytes:
    key = json.dumps(task.into, ensure_ascii=False).encode(errors="backslashreplace")
    for _, fields, _ in batch.rows:
        _check_new(task, fields)
    lines = [
        b"%b%b:%b}\n" % (f"{line[:-1]},".encode() if fields else b"{", key, value)
        for (_, fields, line), value in zip(batch.rows, _as_json(task, batch), strict=True)
    ]
    return b"".join(lines)


def _parquet(task: Task, file: Any, batches: Iterator[Batch]) -> Iterator[bytes]:
    from hancut.files import parquet

    _check_new(task, file.schema_arrow.names)
    field = parquet.new_field(task.into, task.parts)
    tables = task.spread(lambda b: parquet.with_column(b.rows, field, _as_json(task, b)), batches)
    return parquet.encoded(tables, file, field)


def _sheet(
    task: Task, source: Input, table: Table, batches: Iterator[Batch], wanted: str | None
) -> Iterator[bytes]:
    def analyse(batch: Batch) -> tuple[list[Row], list[str]]:
        values = task.cells([text or "" for text in batch.texts], as_json=False)
        return batch.rows, list(map(bytes.decode, values))

    _check_new(task, table.headings)
    *titles, header = table.top
    results = chain([([header], [task.into])], task.spread(analyse, batches))
    pairs = chain.from_iterable(starmap(zip, results))
    if table.sheet and wanted == "a workbook":
        from hancut.files.workbook import with_column

        yield with_column(source, table.sheet, {row[0]: value for row, value in pairs})
    elif table.sheet or wanted == "a workbook":
        width = len(header[1])  # Cells beyond the headings stay, after the new column.
        rows = ([*cells[:width], value, *cells[width:]] for (_, cells, _), value in pairs)
        yield from encode_table(chain([cells for _, cells, _ in titles], rows), wanted or "TSV")
    else:
        # Excel reads UTF-8 only after this mark, and it is what saves the other encodings.
        is_plain = source.encoding == "utf-8" and not source.head.startswith(codecs.BOM_UTF8)
        yield "".join(["" if is_plain else "\ufeff", *(text for *_, text in titles)]).encode()
        yield from (_extended(rows, values, table.delimiter) for rows, values in results)


def _extended(rows: list[Row], values: list[str], delimiter: str) -> bytes:
    lines = [
        f"{content}{delimiter}{format_cell(value, delimiter)}{line[len(content) :]}"
        if (content := line.rstrip("\r\n"))
        else line
        for (_, _, line), value in zip(rows, values, strict=True)
    ]
    return "".join(lines).encode(errors="backslashreplace")
