"""Adds a field to each record of JSON Lines. The rest of the line is kept as it was written."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from hancut.cli._stream.inputs import Input, line_blocks
from hancut.cli._stream.task import Task
from hancut.errors import HancutError

# Numbers are never written back, so they need no limit on their digits.
_parse = json.JSONDecoder(parse_int=float, strict=False).decode


def add_column(task: Task, source: Input) -> Iterator[bytes]:
    is_checked = False
    blocks = _numbered(line_blocks(source.file, task.encoding, task.block_size))
    for result, fields in task.spread(partial(_extend, task, source), blocks):
        # Some writers leave out a null, so one record without the field is no sign of a typo.
        if fields and not is_checked and task.column not in fields:
            names = ", ".join(list(fields)[:20])
            raise HancutError(
                f"the first records of {source.name} have no field {task.column!r}, only {names}"
            )
        is_checked = is_checked or bool(fields)
        yield result


def _numbered(blocks: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for block in blocks:
        lines = block[:-1].split("\n")
        yield number, lines
        number += len(lines)


def _extend(
    task: Task, source: Input, block: tuple[int, list[str]]
) -> tuple[bytes, dict[str, Any]]:
    """Return the new lines, and the fields that the block's records have."""
    first_number, lines = block
    rows: list[tuple[str, str | None]] = []
    fields: dict[str, Any] = {}
    for number, line in enumerate(lines, first_number):
        if not (line := line.removeprefix("\ufeff").strip()):
            continue
        try:
            record = _checked_record(task, line)
        except HancutError as error:
            raise HancutError(f"{source.name}, line {number}: {error}") from None
        fields |= record
        rows.append((f"{line[:-1]}," if record else "{", record.get(task.column)))
    key = json.dumps(task.into, ensure_ascii=False).encode(errors="backslashreplace")
    values = task.cells([text or "" for _, text in rows], as_json=True)
    extended = [
        b"%b%b:%b}\n" % (opening.encode(), key, b"null" if text is None else value)
        for (opening, text), value in zip(rows, values, strict=True)
    ]
    return b"".join(extended), fields


def _checked_record(task: Task, line: str) -> dict[str, Any]:
    try:
        record = _parse(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "nested too deeply")
        raise HancutError(f"expected one whole JSON object on each line ({reason})") from None
    if not isinstance(record, dict):
        raise HancutError("expected one JSON object on each line, not an array or a single value")
    if task.into in record:
        raise HancutError(f"there is a field {task.into!r} already: name the new one with --into")
    text = record.get(task.column)
    if text != text:  # NaN is how Python writes pandas's missing values.
        record[task.column] = None
    elif not isinstance(text, str | None):
        raise HancutError(f"the field {task.column!r} is not a string")
    return record
