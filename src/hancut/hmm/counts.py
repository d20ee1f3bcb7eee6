"""Estimates an HMM's three tables by counting."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices, as_bounds, as_indices, first_steps


class Tables(NamedTuple):
    """An HMM's probabilities. Each row sums to one."""

    startprob: Floats  # [state]
    transmat: Floats  # [previous, state]
    emissionprob: Floats  # [state, symbol]


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each event happened. `a + b` merges the counts from two parts of a corpus."""

    start: Floats  # [state]
    transitions: Floats  # [previous, state]
    emissions: Floats  # [state, symbol]

    def __add__(self, other: "Counts") -> "Counts":
        if self.emissions.shape != other.emissions.shape:
            raise HancutError(
                "counts must have the same states and symbols to be added, but their shapes are "
                f"{self.emissions.shape} and {other.emissions.shape}"
            )
        return Counts(
            self.start + other.start,
            self.transitions + other.transitions,
            self.emissions + other.emissions,
        )

    def probabilities(self, alpha: float) -> Tables:
        """The start, transition and emission tables, after adding `alpha` to every count."""
        check_alpha(alpha)
        return Tables(
            normalize(self.start + alpha),
            normalize(self.transitions + alpha),
            normalize(self.emissions + alpha),
        )


def table_shapes(n_states: int, n_symbols: int) -> list[tuple[int, ...]]:
    return [(n_states,), (n_states, n_states), (n_states, n_symbols)]


def check_alpha(alpha: object) -> None:
    if not isinstance(alpha, Real) or not 0 <= float(alpha) < math.inf:
        raise HancutError(f"alpha must be zero or a positive number, not {alpha!r}")


def count(
    symbols: ArrayLike, states: ArrayLike, lengths: ArrayLike | None, n_symbols: int, n_states: int
) -> Counts:
    """Counts labelled sequences that are laid end to end, never across the end of one."""
    symbols = as_indices(symbols, "symbols", n_symbols)
    states = as_indices(states, "states", n_states)
    if len(symbols) != len(states):
        raise HancutError(f"there are {len(symbols)} symbols but {len(states)} states")
    start, transitions = count_moves(states, as_bounds(lengths, len(states)), n_states)
    return Counts(start, transitions, count_pairs(states, symbols, (n_states, n_symbols)))


def count_moves(states: Indices, bounds: Indices, n_states: int) -> tuple[Floats, Floats]:
    """The start and transition counts."""
    # A start is counted as a move out of one extra state.
    previous = np.roll(states, 1)
    previous[first_steps(bounds)] = n_states
    moves = count_pairs(previous, states, (n_states + 1, n_states))
    return moves[n_states], moves[:n_states]


def count_pairs(
    rows: Indices, columns: Indices, shape: tuple[int, int], weights: Floats | None = None
) -> Floats:
    """A table of how often each (row, column) occurs."""
    cells = rows * shape[1]
    cells += columns
    return np.bincount(cells, weights, math.prod(shape)).reshape(shape).astype(np.float64)


def normalize(weights: Floats) -> Floats:
    """Scales each row to sum to one. A row with nothing in it becomes uniform."""
    rows: Floats = weights + (weights.sum(axis=-1, keepdims=True) == 0)
    rows /= rows.sum(axis=-1, keepdims=True)
    return rows
