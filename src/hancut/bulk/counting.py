"""Counts the terms of lists, columns and files of texts, on all cores."""

import os
import sys
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat, zip_longest
from typing import Any, TypeAlias, TypeVar

from hancut.analysis.counting import Piece, TermCounter
from hancut.errors import HancutError
from hancut.files.raw import read_raw
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.batch import thread_count
from hancut.threads import map_in_order

_Group = TypeVar("_Group", bound=Hashable)

Texts: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | None]

_PIECE_LENGTH = 1 << 17  # characters
_MISSING: Any = object()


def count(
    texts: Texts, segmenter: Decoder | None = None, *, threads: int | None = None, **options: Any
) -> Counter[str]:
    """Return how often each term occurs, with the commonest first.

    `texts` is one text, or any number of texts and `pathlib.Path`s; nulls are passed over. The
    options are `coarse`, `stop_words`, `tags`, `labels`, `min_length` and `fold`.
    """
    pieces = _pieces(zip(_each_text(texts), repeat(0)))
    return count_pieces(TermCounter(segmenter, **options), pieces, threads).get(0, Counter())


def count_by(
    texts: Iterable[str | None],
    groups: Iterable[_Group],
    segmenter: Decoder | None = None,
    *,
    threads: int | None = None,
    **options: Any,
) -> dict[_Group | None, Counter[str]]:
    """Return `count` of the texts of each group. `groups` has a value for each text."""
    numbers: dict[_Group | None, int] = {}

    def rows() -> Iterator[tuple[str, int]]:
        for text, group in zip_longest(_column(texts), _column(groups), fillvalue=_MISSING):
            if text is _MISSING or group is _MISSING:
                raise HancutError("texts and groups differ in length: give a group for each text")
            yield _text(text), numbers.setdefault(None if _is_null(group) else group, len(numbers))

    counts = count_pieces(TermCounter(segmenter, **options), _pieces(rows()), threads)
    return {group: counts.get(number, Counter()) for group, number in numbers.items()}


def count_pieces(
    counter: TermCounter, pieces: Iterator[Piece], threads: int | None
) -> dict[int, Counter[str]]:
    opening = list(islice(pieces, 2))
    workers = thread_count(threads, sys.maxsize if len(opening) > 1 else 1)
    return counter.count(chain(opening, pieces), partial(map_in_order, threads=workers))


def _each_text(texts: Texts) -> Iterator[str]:
    if isinstance(texts, str) and os.path.isfile(texts):  # noqa: PTH113
        raise HancutError(f"{texts!r} is a file, but a str is a text: give it as a pathlib.Path")
    for item in [texts] if isinstance(texts, str | os.PathLike) else _column(texts):
        if type(item) is str:
            yield item
        elif isinstance(item, os.PathLike):
            yield from read_raw(item)
        else:
            yield _text(item)


def _column(values: Any) -> Iterable[Any]:
    if isinstance(values, str | bytes) or hasattr(type(values), "columns"):
        raise TypeError(f"expected a list or one column, not a {type(values).__name__}")
    if not hasattr(values, "to_pylist"):
        return values  # type: ignore[no-any-return]
    parts = (values[at : at + 4096] for at in range(0, len(values), 4096))
    return chain.from_iterable(part.to_pylist() for part in parts)


def _is_null(value: object) -> bool:
    """An empty cell is NaN or NA in pandas."""
    is_nan = isinstance(value, float) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if _is_null(value):
        return ""
    raise TypeError(f"expected a text, not {value!r:.60}")


def _pieces(rows: Iterable[tuple[str, int]]) -> Iterator[Piece]:
    texts, groups, length = [], [], 0
    for text, group in rows:
        texts.append(text)
        groups.append(group)
        length += len(text) + 8
        if length >= _PIECE_LENGTH:
            yield texts, groups
            texts, groups, length = [], [], 0
    yield texts, groups
