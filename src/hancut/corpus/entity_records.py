"""Entities given as offsets into a text: JSON Lines, and records in memory."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from numbers import Integral
from typing import Any

from hancut.errors import HancutError
from hancut.files.jsonlines import parse_json
from hancut.problems import excerpt
from hancut.sentence import Named

# As hancut, doccano and Prodigy name them.
_ENTITY_KEYS = ("entities", "spans", "label", "labels")
_PARTS = (("start", "end", "label"), ("start_offset", "end_offset", "label"))
# A bracket followed by a mark is a row of B/I/O columns.
_JSON_START = re.compile(r'\s*[\[{]\s*(?:["\[{]|$)')
_OFFSETS = "Offsets count characters from 0, and the end is excluded"


def is_json(lines: Sequence[str]) -> bool:
    return bool(_JSON_START.match(next(filter(str.strip, lines), "")))


def json_records(lines: Sequence[str], name: str) -> Iterator[tuple[Any, str]]:
    """Each record of JSON Lines or of one JSON array, and where it stands."""
    if re.match(r"\s*\[\s*(?:\{|$)", next(filter(str.strip, lines), "")):
        for number, record in enumerate(_loads("\n".join(lines), name, 1), 1):
            yield record, f"{name}, record {number}"
        return
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield _loads(line, name, number), f"{name}, line {number}"


def has_entities(record: Any) -> bool:
    """Whether this is a record with spans, and not, say, one with a class as its `label`."""
    if not isinstance(record, Mapping):
        return False
    spans = _spans_of(record)
    return isinstance(spans, list) and all(isinstance(span, list | dict) for span in spans)


def from_record(record: Any, place: str) -> Named:
    """Check a mapping or a (text, entities) pair. A message begins with `place`."""
    try:
        return _checked(*_text_and_spans(record))
    except HancutError as error:
        raise HancutError(f"{place}: {error}") from None


def _loads(text: str, name: str, first_line: int) -> Any:
    try:
        return parse_json(text)
    except (ValueError, RecursionError) as error:
        number = first_line + getattr(error, "lineno", 1) - 1
        raise HancutError(
            f"{name}, line {number}: this is not JSON ({getattr(error, 'msg', 'too large')})."
            " Write each record whole on a line of its own"
        ) from None


def _spans_of(record: Mapping[str, Any]) -> Any:
    return next((record[key] for key in _ENTITY_KEYS if key in record), None)


def _text_and_spans(record: Any) -> tuple[str, Iterable[Any]]:
    match record:
        case {"text": str(text)}:
            spans = _spans_of(record)
        case [str(text), spans]:
            spans = _spans_of(spans) if isinstance(spans, Mapping) else spans
        case _:
            raise HancutError(f'expected a record with "text" and "entities", not {_shown(record)}')
    if isinstance(spans, str | Mapping) or not isinstance(spans, Iterable):
        raise HancutError(
            f'{excerpt(text)} needs a list of [start, end, label] as its "entities",'
            " which is empty if it has none"
        )
    return text, spans


def _checked(text: str, spans: Iterable[Any]) -> Named:
    entities = sorted({_entity(text, span) for span in spans})
    for first, second in pairwise(entities):
        if second[0] < first[1]:
            both = (f"{excerpt(text[span[0] : span[1]])} {list(span)}" for span in (first, second))
            raise HancutError(f"{' overlaps '.join(both)}. Keep one of them")
    return Named(text, entities)


def _entity(text: str, span: Any) -> tuple[int, int, str]:
    parts, quoted = span, None
    if isinstance(span, Mapping):
        keys = next((keys for keys in _PARTS if keys[0] in span), ())
        parts, quoted = [span.get(key) for key in keys], span.get("text")
    elif hasattr(span, "label"):
        parts = [getattr(span, key, None) for key in _PARTS[0]]
    match list(parts) if isinstance(parts, Iterable) else parts:
        case [Integral() as first, Integral() as last, str(label)]:
            start, end, label = int(first), int(last), label.strip()
        case _:
            raise HancutError(
                f"{_shown(span)} is not an entity: give a start and an end as whole numbers,"
                " and a label as a string"
            )
    if not 0 <= start < end <= len(text):
        raise HancutError(
            f"{[start, end, label]} is not a span of a text of {len(text):,} characters. {_OFFSETS}"
        )
    found = text[start:end]
    if isinstance(quoted, str) and quoted.strip() != found.strip():
        raise HancutError(
            f"the text from {start} to {end} is {excerpt(found)}, not {excerpt(quoted)}. {_OFFSETS}"
        )
    if found.isspace():
        raise HancutError(f"{[start, end, label]} holds only whitespace. {_OFFSETS}")
    if not label or not label.isprintable():
        raise HancutError(f"the label {excerpt(label)} is empty or has a control character")
    # A selection made with the mouse often takes in a space.
    start += len(found) - len(found.lstrip())
    return start, start + len(found.strip()), label


def _shown(value: object) -> str:
    shown = repr(value)
    return shown if len(shown) <= 80 else shown[:80] + "..."
