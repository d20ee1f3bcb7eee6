"""Estimates an HMM's three tables by counting."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices, as_indices, first_steps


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

    def probabilities(self, alpha: float) -> tuple[Floats, Floats, Floats]:
        """The start, transition and emission tables, after adding `alpha` to every count."""
        if not 0 <= alpha < math.inf:
            raise HancutError(f"alpha must be zero or a positive number, not {alpha!r}")
        return (
            normalize(self.start + alpha),
            normalize(self.transitions + alpha),
            normalize(self.emissions + alpha),
        )


def count(
    symbols: ArrayLike, states: ArrayLike, lengths: ArrayLike | None, n_symbols: int, n_states: int
) -> Counts:
    """Counts labelled sequences that are laid end to end, never across the end of one."""
    symbols = as_indices(symbols, "symbols", n_symbols)
    states = as_indices(states, "states", n_states)
    if len(symbols) != len(states):
        raise HancutError(f"there are {len(symbols)} symbols but {len(states)} states")
    start, transitions = count_moves(states, first_steps(lengths, len(states)), n_states)
    return Counts(start, transitions, count_pairs(states, symbols, (n_states, n_symbols)))


def count_moves(states: Indices, first: NDArray[np.bool_], n_states: int) -> tuple[Floats, Floats]:
    """The start and transition counts."""
    # A start is counted as a move out of one extra state.
    previous = np.roll(states, 1)
    previous[first] = n_states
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
    weights = weights + (weights.sum(axis=-1, keepdims=True) == 0)
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights
