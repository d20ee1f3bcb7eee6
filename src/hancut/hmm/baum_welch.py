"""Baum-Welch: learns the tables from sequences with some labels or none."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hancut.hmm.arrays import Floats, Indices, first_steps
from hancut.hmm.counts import Counts, Tables, count_moves, normalize, table_shapes
from hancut.hmm.inference import Expectations, Observations, build_lattice, forward_backward
from hancut.hmm.monitor import ConvergenceMonitor
from hancut.hmm.vocabulary import UNKNOWN


@dataclass(frozen=True)
class BaumWelch:
    """It maximises the log likelihood plus each table entry's log times its pseudo-count.

    That second term is what adding the pseudo-counts to the expected counts amounts to.
    """

    observations: Observations
    bounds: Indices
    states: Indices | None  # UNKNOWN at the steps that have no label
    pseudo_counts: Sequence[Floats | float]  # for each table
    learns: Sequence[bool]  # for each table
    in_logs: bool

    def guess(self, n_states: int, rng: np.random.Generator) -> Tables:
        """Tables to begin from: the counts of any labels, plus noise to tell the states apart."""
        shapes = table_shapes(n_states, self.observations.n_symbols)
        counts = Counts(*(rng.uniform(0.1, 1, shape) for shape in shapes))
        if self.states is not None:
            # Unlabelled steps are counted as one more state, which is then left out.
            states = np.where(self.states == UNKNOWN, n_states, self.states)
            start, moves = count_moves(states, self.bounds, n_states + 1)
            emissions = self.observations.count(states, n_states + 1)
            counts += Counts(start[:-1], moves[:-1, :-1], emissions[:-1])
        return counts.probabilities(0)

    def run(self, tables: Tables, n_iter: int, monitor: ConvergenceMonitor) -> Tables:
        """The improved tables. The monitor hears how good they were before each update."""
        monitor._reset()
        monitor.objectives = []  # hmmlearn's monitors have none.
        constant = self.observations.log_constant()
        for _ in range(n_iter):
            log_likelihood, posteriors, moves = self._expect(tables, posteriors=True)
            monitor.objectives.append(log_likelihood + self._log_prior(tables) + constant)
            monitor.report(log_likelihood + constant)
            start = posteriors[first_steps(self.bounds)].sum(axis=0)
            expected = start, moves, self.observations.expected_counts(posteriors)
            tables = Tables(*map(_update, tables, expected, self.pseudo_counts, self.learns))
            if monitor.converged:
                break
        return tables

    def objective(self, tables: Tables) -> float:
        """For comparing runs: it leaves out the observations' constant."""
        return self._expect(tables, posteriors=False).log_likelihood + self._log_prior(tables)

    def _expect(self, tables: Tables, posteriors: bool) -> Expectations:
        lattice = build_lattice(tables, self.observations, self.bounds, self.states)
        return forward_backward(lattice, moves=posteriors, in_logs=self.in_logs)

    def _log_prior(self, tables: Tables) -> float:
        return sum(
            float((added * np.log(table, out=np.zeros(table.shape), where=table > 0)).sum())
            for table, added in zip(tables, self.pseudo_counts, strict=True)
            if np.any(added)
        )


def _update(table: Floats, counts: Floats, pseudo_counts: Floats | float, learns: bool) -> Floats:
    if not learns:
        return table
    # Zeros are the model's structure, so smoothing leaves them. A row with no counts stays.
    counts = np.maximum(counts + pseudo_counts * (table > 0), 0)
    return normalize(np.where(counts.any(axis=-1, keepdims=True), counts, table))
