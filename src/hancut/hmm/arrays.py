"""Turns what callers pass into checked arrays."""

from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hancut.errors import HancutError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

MAX_TABLE_CELLS = 2**28  # 2 GiB
MAX_LENGTH = 2**40


def as_array(values: ArrayLike, name: str, dtype: type | None = None) -> NDArray[Any]:
    try:
        return np.asarray(values, dtype=dtype)
    except (TypeError, ValueError) as error:
        raise HancutError(f"{name} must be a rectangular array of numbers: {error}") from None


def as_indices(values: ArrayLike, name: str, limit: int) -> Indices:
    """A flat array of whole numbers in `range(limit)`."""
    array = as_array(values, name)
    if array.ndim != 1:
        raise HancutError(f"{name} must be one-dimensional, but has shape {array.shape}")
    if array.size:
        kind = array.dtype.kind
        if kind not in "biuf" or (kind == "f" and (array != np.floor(array)).any()):
            raise HancutError(f"{name} must hold whole numbers")
        for extreme in (array.min(), array.max()):
            if not 0 <= extreme.item() < limit:
                raise HancutError(f"{name} must be from 0 to {limit - 1}, but holds {extreme}")
    return np.ascontiguousarray(array, dtype=np.intp)


def as_bounds(lengths: ArrayLike | None, n_steps: int) -> Indices:
    """Where each sequence begins, then where the last ends. No `lengths` means one sequence."""
    sizes = as_indices([n_steps] if lengths is None else lengths, "lengths", MAX_LENGTH)
    bounds = np.zeros(len(sizes) + 1, dtype=np.intp)
    np.cumsum(sizes, out=bounds[1:])
    if bounds[-1] != n_steps:
        hint = ". Cross-validation cannot divide lengths, so give it groups instead"
        raise HancutError(
            f"lengths add up to {bounds[-1]}, but there are {n_steps} steps"
            + (hint if bounds[-1] > n_steps else "")
        )
    return bounds


def first_steps(bounds: Indices) -> Indices:
    """The first step of each sequence that has one."""
    return bounds[:-1][bounds[:-1] < bounds[1:]]


def as_count(value: object, name: str, least: int = 1) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise HancutError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return int(value)


def check_table_size(n_states: int, n_symbols: int) -> None:
    if n_states * max(n_states, n_symbols) > MAX_TABLE_CELLS:
        raise HancutError(
            f"{n_states:,} states and {n_symbols:,} symbols need a table of more than "
            f"{MAX_TABLE_CELLS:,} cells. Integer symbols are column numbers, so pass large "
            "identifiers as strings"
        )
