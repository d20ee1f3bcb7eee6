"""Checks the tables that a user may have assigned."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, as_array
from hancut.hmm.counts import Tables

TABLE_NAMES = ("startprob_", "transmat_", "emissionprob_")
SUM_TOLERANCE = 2e-5  # Wide enough for float32, and for every table that hmmlearn accepts.


def check_tables(assigned: Sequence[ArrayLike], n_states: int | None) -> Tables:
    tables = Tables(
        *(as_array(table, name, float) for table, name in zip(assigned, TABLE_NAMES, strict=True))
    )
    n = tables.startprob.size if n_states is None else n_states
    n_symbols = tables.emissionprob.shape[1] if tables.emissionprob.ndim == 2 else "n_symbols"
    for name, table, shape in zip(TABLE_NAMES, tables, [(n,), (n, n), (n, n_symbols)], strict=True):
        if table.shape != shape:
            raise HancutError(
                f"{name} must have shape {shape} for {n} states, but has shape {table.shape}"
            )
        check_rows(name, table)
    return tables


def check_rows(name: str, table: Floats) -> None:
    # The comparisons are false for NaN too.
    if not (table.min(initial=0) >= 0 and table.max(initial=0) <= 1 + SUM_TOLERANCE):
        raise HancutError(
            f"{name} must hold probabilities from 0 to 1, not NaN, counts or logarithms"
        )
    sums = np.atleast_1d(table.sum(axis=-1))
    wrong = np.flatnonzero(abs(sums - 1) > SUM_TOLERANCE)
    if wrong.size:
        where = f"row {wrong[0]} of {name}" if table.ndim == 2 else name
        raise HancutError(f"{where} must sum to 1, but sums to {sums[wrong[0]]:.6g}")
