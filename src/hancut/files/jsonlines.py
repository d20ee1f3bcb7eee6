"""Reads JSON Lines. A record that lacks a field has no value there, as if it were null."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hancut.errors import HancutError
from hancut.problems import excerpt

Record = tuple[int, dict[str, Any], str]
"""The number of its line, its fields, and the line as written."""

_FIELD_WITHIN = 10_000  # records
# NaN is how Python writes pandas's missing values.
_DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
parse_json = _DECODER.decode


def read_json_lines(
    name: str, blocks: Iterable[list[str]], *wanted: Sequence[str]
) -> Iterator[list[Record]]:
    """Yield each block's records, once they have shown one of the names in each of `wanted`."""
    records: list[Record] = []
    missing, number = list(wanted), 0
    for lines in blocks:
        for line in lines:
            number += 1
            if line := line.removeprefix("\ufeff").strip():
                records.append((number, fields := _record(line, name, number), line))
                missing = missing and [
                    names for names in missing if fields.keys().isdisjoint(names)
                ]
                if missing and len(records) == _FIELD_WITHIN:
                    raise _no_field(name, missing[0], records)
        if not missing:
            yield records
            records = []
    if records:
        raise _no_field(name, missing[0], records)


def _no_field(name: str, wanted: Sequence[str], records: list[Record]) -> HancutError:
    others = list({field: None for _, fields, _ in records for field in fields})[:20]
    return HancutError(
        f"the first records of {name} have no field {' or '.join(map(repr, wanted))},"
        f" only {', '.join(others)}"
    )


def _record(line: str, name: str, number: int) -> dict[str, Any]:
    try:
        record, end = _DECODER.raw_decode(line)  # quicker than `decode`, for a stripped line
        if isinstance(record, dict) and end == len(line):
            return record
        reason = "Extra data" if end < len(line) else "not an array or a single value"
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "too long a number, or nested too deeply")
    raise HancutError(
        f"{name}, line {number}: expected one whole JSON object in {excerpt(line)} ({reason})"
    )


def parse_literal(text: str) -> Any:
    """A value as JSON or Python writes it, such as ['我', '爱']; None if it is neither."""
    import ast

    for parse in (parse_json, ast.literal_eval):
        try:
            return parse(text.strip())
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
    return None
