"""Turns what callers pass into checked arrays."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hancut.errors import HancutError

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


def as_indices(values: ArrayLike, name: str, limit: int) -> Indices:
    """A flat array of whole numbers in `range(limit)`."""
    array: NDArray[Any] = np.asarray(values)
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


def first_steps(lengths: ArrayLike | None, n_steps: int) -> NDArray[np.bool_]:
    """Which steps begin a sequence. No `lengths` means one sequence; empty ones are allowed."""
    sizes = as_indices([n_steps] if lengths is None else lengths, "lengths", n_steps + 1)
    if sizes.sum() != n_steps:
        raise HancutError(f"lengths add up to {sizes.sum()}, but there are {n_steps} steps")
    first = np.zeros(n_steps + 1, dtype=np.bool_)
    first[np.cumsum(sizes) - sizes] = True
    return first[:n_steps]
