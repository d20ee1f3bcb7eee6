"""The HMM that emits a row of counts at each step."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices, as_array, as_count
from hancut.hmm.base import BaseHMM
from hancut.hmm.counts import count_pairs
from hancut.hmm.inference import log
from hancut.hmm.vocabulary import Column
from hancut.kernels.hmm.lattice import weighted_sums

MAX_COUNT = 2**53
SAMPLE_CHUNK = 256  # rows between chances for Ctrl-C
USE_CATEGORICAL = "For one symbol a step, such as a column of code points, use CategoricalHMM"


@dataclass(frozen=True)
class CountRows:
    """The entries of X that are not zero: `X[steps[i], columns[i]]` is `counts[i]`."""

    steps: Indices
    columns: Indices
    counts: Floats
    n_steps: int
    n_symbols: int

    def log_emissions(self, emissionprob: Floats) -> tuple[Floats, Indices]:
        logs = log(emissionprob.T)
        table = weighted_sums(logs, self.columns, self.steps, self.counts, self.n_steps)
        return table, np.arange(self.n_steps)

    def log_constant(self) -> float:
        """The multinomial coefficients: in how many orders each row could have been drawn."""
        return _log_factorials(self.totals()) - _log_factorials(self.counts)

    def count(self, states: Indices, n_states: int) -> Floats:
        shape = n_states, self.n_symbols
        return count_pairs(states[self.steps], self.columns, shape, self.counts)

    def expected_counts(self, posteriors: Floats) -> Floats:
        sums = weighted_sums(posteriors, self.steps, self.columns, self.counts, self.n_symbols)
        return np.ascontiguousarray(sums.T)

    def totals(self) -> Floats:
        return np.bincount(self.steps, self.counts, self.n_steps).astype(np.float64)


@dataclass(eq=False, repr=False)
class MultinomialHMM(BaseHMM):
    """An HMM over a row of counts a step. `X` is dense or sparse, such as CountVectorizer's output.

    Rows may have any total, zero included. `n_trials` is the total of each row that `sample`
    draws, and defaults to the mean total of the training rows.
    """

    n_trials: ArrayLike | None = None

    def _observe(self, X: Any, n_symbols: int) -> CountRows:
        rows = read_counts(X)
        if rows.n_symbols != n_symbols:
            raise HancutError(
                f"X has {rows.n_symbols} columns, but MultinomialHMM needs a count for each of "
                f"the {n_symbols} columns of emissionprob_. {USE_CATEGORICAL}"
            )
        return rows

    def _observe_to_fit(self, X: Any) -> tuple[CountRows, dict[str, Any]]:
        n_symbols = self._warm_symbols() or self._given_features()
        rows = read_counts(X) if n_symbols is None else self._observe(X, n_symbols)
        return rows, {"n_trials_": max(1, round(rows.counts.sum() / max(1, rows.n_steps)))}

    def _emit(self, emissionprob: Floats, states: Indices, rng: np.random.Generator) -> Column:
        given: Any = getattr(self, "n_trials_", None) if self.n_trials is None else self.n_trials
        if np.ndim(given) == 1 and len(totals := np.unique(given)) == 1:  # one for each row
            given = totals[0]
        n_trials = as_count(given, "n_trials, the total of each sampled row,", least=0)
        rows = np.empty((len(states), emissionprob.shape[1]), dtype=np.int64)
        for begin in range(0, len(states), SAMPLE_CHUNK):
            part = slice(begin, begin + SAMPLE_CHUNK)
            rows[part] = rng.multinomial(n_trials, emissionprob[states[part]])
        return rows


def read_counts(X: Any) -> CountRows:
    is_sparse = hasattr(X, "tocsr")  # SciPy's matrices, recognised without importing it
    matrix = X if is_sparse else as_array(X, "X")
    if matrix.ndim != 2 or matrix.shape[1] < 2 or matrix.dtype.kind not in "biufO":
        raise HancutError(
            "MultinomialHMM needs a row of two or more counts for each step, but X has shape "
            f"{matrix.shape} and type {matrix.dtype}. {USE_CATEGORICAL}"
        )
    if is_sparse:
        matrix = X.tocsr(copy=True)
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        entries = matrix.tocoo()
        steps, columns, counts = entries.row, entries.col, entries.data
    else:
        if matrix.dtype == object:
            matrix = as_array(matrix, "X", float)
        steps, columns = np.divmod(np.flatnonzero(matrix != 0), matrix.shape[1])
        counts = matrix[steps, columns]
    counts = counts.astype(np.float64)
    if not ((counts > 0) & (counts <= MAX_COUNT)).all():
        raise HancutError("X must hold counts from 0 to 2**53: no negative number, NaN or infinity")
    return CountRows(steps.astype(np.intp), columns.astype(np.intp), counts, *matrix.shape)


def _log_factorials(counts: Floats) -> float:
    values, repeats = np.unique(counts, return_counts=True)
    pairs = zip(values.data, repeats.data, strict=True)
    return math.fsum(math.lgamma(value + 1) * times for value, times in pairs)
