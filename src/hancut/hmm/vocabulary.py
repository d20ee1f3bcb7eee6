"""Numbers the symbols or labels that callers use: integers, strings or anything hashable."""

from collections.abc import Iterator, Mapping, Set
from contextlib import suppress
from itertools import repeat
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError
from hancut.hmm.arrays import Indices

Column: TypeAlias = NDArray[Any]

UNKNOWN = -1
CHUNK = 1 << 18  # Ctrl-C is noticed only between calls into C.


def as_column(values: Any, name: str) -> Column:
    """One item a step, from an array or list that is flat or has a single column."""
    if hasattr(values, "shape"):
        column = np.asarray(values)
    elif hasattr(values, "__iter__") and not isinstance(values, Mapping | Set):
        column = _from_list(list(values))
    else:
        raise _shape_error(name, f"is of type {type(values).__name__}")
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise _shape_error(name, f"has shape {np.shape(values)}")
    if column.dtype == object:
        column = _unwrap(column, name)
    if column.dtype.kind == "f" and not np.isfinite(column).all():
        raise _missing_error(name)
    return column


def distinct(column: Column, name: str) -> Column:
    """The different items: sorted if they can be compared, or else in order of appearance."""
    seen: dict[Any, None] = {}
    for chunk in _chunks(column):
        seen.update(dict.fromkeys(chunk))
    items = list(seen)
    if any(item is None or item != item for item in items):
        raise _missing_error(name)
    with suppress(TypeError):
        items = sorted(items)
    if column.dtype != object:
        return np.array(items, dtype=column.dtype)
    # NumPy's strings would lose a final NUL.
    if all(type(item) is str and not item.endswith("\0") for item in items):
        return np.array(items, dtype=str)
    return _from_list(items)


def encode(column: Column, vocabulary: Column) -> Indices:
    """Each item's place in the vocabulary, or UNKNOWN."""
    places = {item: place for place, item in enumerate(vocabulary.tolist())}
    parts = [
        np.fromiter(map(places.get, chunk, repeat(UNKNOWN)), np.intp, len(chunk))
        for chunk in _chunks(column)
    ]
    return np.concatenate([np.empty(0, np.intp), *parts])


def _chunks(column: Column) -> Iterator[list[Any]]:
    for begin in range(0, len(column), CHUNK):
        yield column[begin : begin + CHUNK].tolist()


def _from_list(items: list[Any]) -> Column:
    # Left to itself, NumPy would turn [1, "a"] into strings and tuples into rows.
    if all(issubclass(kind, Real | np.bool_) for kind in set(map(type, items))):
        return np.array(items)
    return np.fromiter(items, dtype=object, count=len(items))


def _unwrap(column: Column, name: str) -> Column:
    """Takes objects out of one-item lists, and gives plain numbers a numeric type."""
    items = column.tolist()
    kinds = set(map(type, items))
    if kinds and kinds <= {list, np.ndarray}:
        if set(map(len, items)) != {1}:
            raise _shape_error(name, "holds longer or shorter rows")
        items = [row[0] for row in items]
        kinds = set(map(type, items))
    for kind in kinds:
        if kind.__hash__ is None:
            raise _shape_error(name, f"holds an unhashable {kind.__name__}")
    return _from_list(items)


def _shape_error(name: str, problem: str) -> HancutError:
    return HancutError(
        f"{name} must be a flat list or a single column, with one item a step, but it {problem}. "
        "Join several sequences end to end and pass lengths; for rows of counts in X, use "
        "MultinomialHMM"
    )


def _missing_error(name: str) -> HancutError:
    hint = ". Mark a step that has no label with None or -1" if name == "y" else ", or None"
    return HancutError(f"{name} holds NaN or infinity{hint}")
