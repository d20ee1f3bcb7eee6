"""Joins tables to observations, and runs the kernels on them."""

from typing import NamedTuple, Protocol

import numpy as np

from hancut.hmm.arrays import Floats, Indices
from hancut.hmm.counts import Tables
from hancut.hmm.vocabulary import UNKNOWN
from hancut.kernels.hmm import logspace, scaled
from hancut.kernels.hmm.lattice import Lattice


class Observations(Protocol):
    """A checked `X`: all that differs between one kind of emission and another."""

    @property
    def n_steps(self) -> int: ...

    @property
    def n_symbols(self) -> int: ...

    def log_emissions(self, emissionprob: Floats) -> tuple[Floats, Indices]:
        """Log probabilities as a [row, state] table, and the row that each step uses."""

    def log_constant(self) -> float:
        """The part of the log probability that is the same for every model and path."""

    def count(self, states: Indices, n_states: int) -> Floats:
        """Emission counts, given each step's state."""

    def expected_counts(self, posteriors: Floats) -> Floats:
        """Emission counts, given each step's probability of each state."""


class Expectations(NamedTuple):
    log_likelihood: float
    posteriors: Floats
    moves: Floats


def log(probabilities: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(probabilities, order="C")


def build_lattice(
    tables: Tables, observations: Observations, bounds: Indices, states: Indices | None = None
) -> Lattice:
    """The kernels' input. A step whose state is given in `states` can be in no other."""
    emissions, rows = observations.log_emissions(tables.emissionprob)
    if states is not None:
        emissions, rows = _pin(emissions, rows, states)
    return Lattice(log(tables.startprob), log(tables.transmat), emissions, rows, bounds)


def _pin(emissions: Floats, rows: Indices, states: Indices) -> tuple[Floats, Indices]:
    """Gives each labelled step a row of its own, which rules out the other states."""
    steps = np.flatnonzero(states != UNKNOWN)
    own_rows = np.arange(len(steps)) + len(emissions)
    table = np.full((len(emissions) + len(steps), emissions.shape[1]), -np.inf)
    table[: len(emissions)] = emissions
    table[own_rows, states[steps]] = emissions[rows[steps], states[steps]]
    rows = rows.copy()
    rows[steps] = own_rows
    return table, rows


def forward_backward(
    lattice: Lattice, *, posteriors: bool = False, moves: bool = False, in_logs: bool = False
) -> Expectations:
    """The log likelihood. The other two fields mean something only when asked for."""
    request = lattice, posteriors or moves, moves
    fast = None if in_logs else scaled.forward_backward(*request)
    return Expectations(*(fast or logspace.forward_backward(*request)))
