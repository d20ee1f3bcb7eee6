"""The HMM that emits one symbol at each step."""

import sys
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices, as_indices
from hancut.hmm.base import BaseHMM
from hancut.hmm.counts import count_pairs
from hancut.hmm.inference import log
from hancut.hmm.vocabulary import UNKNOWN, Column, as_column, distinct, encode
from hancut.kernels.hmm.lattice import weighted_sums

NUMERIC_KINDS = "biuf"


@dataclass(frozen=True)
class Symbols:
    """Each step's column of emissionprob. One past the last column stands for any unseen symbol."""

    columns: Indices
    n_symbols: int

    @property
    def n_steps(self) -> int:
        return len(self.columns)

    def log_emissions(self, emissionprob: Floats) -> tuple[Floats, Indices]:
        # An unseen symbol says nothing about the state, so all score log(1) for it.
        if self.n_steps < self.n_symbols:  # Take logarithms of only the columns in use.
            table = log(emissionprob.T[np.minimum(self.columns, self.n_symbols - 1)])
            table[self.columns == self.n_symbols] = 0
            return table, np.arange(self.n_steps)
        return np.vstack([log(emissionprob.T), np.zeros(len(emissionprob))]), self.columns

    def log_constant(self) -> float:
        return 0.0

    def count(self, states: Indices, n_states: int) -> Floats:
        return count_pairs(states, self.columns, (n_states, self.n_symbols + 1))[:, :-1]

    def expected_counts(self, posteriors: Floats) -> Floats:
        steps, once = np.arange(self.n_steps), np.broadcast_to(1.0, self.n_steps)
        sums = weighted_sums(posteriors, steps, self.columns, once, self.n_symbols + 1)
        return np.ascontiguousarray(sums[:-1].T)


@dataclass(eq=False, repr=False)
class CategoricalHMM(BaseHMM):
    """An HMM over one symbol a step. `X` is a flat list, an array or a single column.

    An integer symbol is a column number of `emissionprob_`, and `n_features` fixes how many
    columns there are. Strings and other symbols get the columns that `symbols_` lists.
    """

    # Declared again, since hmmlearn takes these two by position.
    startprob_prior: ArrayLike | None = None
    transmat_prior: ArrayLike | None = None

    def _observe(self, X: Any, n_symbols: int) -> Symbols:
        column, vocabulary = as_column(X, "X"), self._vocabulary(n_symbols)
        if vocabulary is None:
            if column.size and column.dtype.kind not in NUMERIC_KINDS:
                raise HancutError(
                    "this model's symbols are column numbers, so X must hold whole numbers. "
                    "For other symbols, fit on them or list them in symbols_"
                )
            if column.dtype == np.intp and column.view(np.uintp).max(initial=0) < n_symbols:
                return Symbols(np.ascontiguousarray(column), n_symbols)  # checked in one pass
            return Symbols(np.minimum(as_indices(column, "X", sys.maxsize), n_symbols), n_symbols)

        numbers = column.size and column.dtype.kind in NUMERIC_KINDS
        if numbers and not any(isinstance(symbol, Real) for symbol in vocabulary.tolist()):
            raise HancutError("X holds numbers, but none of this model's symbols_ is a number")
        columns = encode(column, vocabulary)
        unseen = columns == UNKNOWN
        distinct(column[unseen], "X")  # Refuses None and NaN.
        columns[unseen] = n_symbols
        return Symbols(columns, n_symbols)

    def _observe_to_fit(self, X: Any) -> tuple[Symbols, dict[str, Any]]:
        column = as_column(X, "X")
        if (n_symbols := self._warm_symbols()) is not None:
            observations = self._observe(column, n_symbols)
            if n_symbols in observations.columns:
                raise HancutError(
                    "X holds symbols that emissionprob_ has no column for, which a warm start "
                    "cannot learn. Start that table afresh, or leave room with n_features"
                )
            return observations, {}
        if column.dtype.kind not in NUMERIC_KINDS:
            vocabulary = distinct(column, "X")
            return Symbols(encode(column, vocabulary), len(vocabulary)), {"symbols_": vocabulary}
        if (n_symbols := self._given_features()) is None:
            columns = as_indices(column, "X", sys.maxsize)
            return Symbols(columns, int(columns.max(initial=0)) + 1), {"symbols_": None}
        return Symbols(as_indices(column, "X", n_symbols), n_symbols), {"symbols_": None}

    def _emit(self, emissionprob: Floats, states: Indices, rng: np.random.Generator) -> Column:
        columns = np.empty((len(states), 1), dtype=np.intp)
        for state, row in enumerate(emissionprob):
            here = states == state
            columns[here, 0] = rng.choice(len(row), np.count_nonzero(here), p=row)
        vocabulary = self._vocabulary(emissionprob.shape[1])
        return columns if vocabulary is None else vocabulary[columns]

    def _vocabulary(self, n_symbols: int) -> Column | None:
        symbols = getattr(self, "symbols_", None)
        if symbols is None:
            return None
        vocabulary = as_column(symbols, "symbols_")
        if len(vocabulary) != n_symbols:
            raise HancutError(
                f"symbols_ lists {len(vocabulary)} symbols but emissionprob_ has {n_symbols} "
                "columns: assign symbols_ too, or set it to None for integer symbols"
            )
        return vocabulary
