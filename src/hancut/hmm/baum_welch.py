"""Baum-Welch: learns the tables from sequences with some labels or none."""

from dataclasses import dataclass

import numpy as np

from hancut.hmm.arrays import Floats, Indices, first_steps
from hancut.hmm.counts import Counts, Tables, count_moves, normalize
from hancut.hmm.inference import Observations, build_lattice, forward_backward
from hancut.hmm.vocabulary import UNKNOWN


@dataclass(frozen=True)
class BaumWelch:
    """It maximises the log likelihood plus `alpha` times the log of every table entry.

    That second term is what adding `alpha` to each expected count amounts to.
    """

    observations: Observations
    bounds: Indices
    states: Indices | None  # UNKNOWN at the steps that have no label
    alpha: float

    def guess(self, n_states: int, rng: np.random.Generator) -> Tables:
        """Tables to begin from: the counts of any labels, plus noise to tell the states apart."""
        shapes = (n_states,), (n_states, n_states), (n_states, self.observations.n_symbols)
        counts = Counts(*(rng.uniform(0.1, 1, shape) for shape in shapes))
        if self.states is not None:
            # Unlabelled steps are counted as one more state, which is then left out.
            states = np.where(self.states == UNKNOWN, n_states, self.states)
            start, moves = count_moves(states, self.bounds, n_states + 1)
            emissions = self.observations.count(states, n_states + 1)
            counts += Counts(start[:-1], moves[:-1, :-1], emissions[:-1])
        return counts.probabilities(0)

    def run(self, tables: Tables, n_iter: int, tol: float) -> tuple[Tables, list[float]]:
        """The improved tables, and the objective as it stood before each update."""
        history: list[float] = []
        for _ in range(n_iter):
            lattice = build_lattice(tables, self.observations, self.bounds, self.states)
            log_likelihood, posteriors, moves = forward_backward(lattice, moves=True)
            history.append(log_likelihood + self._log_prior(tables))
            start = posteriors[first_steps(self.bounds)].sum(axis=0)
            expected = start, moves, self.observations.expected_counts(posteriors)
            tables = Tables(*map(self._update, tables, expected))
            if has_converged(history, tol):
                break
        constant = self.observations.log_constant()
        return tables, [value + constant for value in history]

    def objective(self, tables: Tables) -> float:
        """For comparing runs: it leaves out the observations' constant."""
        lattice = build_lattice(tables, self.observations, self.bounds, self.states)
        return forward_backward(lattice).log_likelihood + self._log_prior(tables)

    def _update(self, table: Floats, counts: Floats) -> Floats:
        # Zeros are the model's structure, so smoothing leaves them. A row with no counts stays.
        counts = counts + self.alpha * (table > 0)
        return normalize(np.where(counts.any(axis=-1, keepdims=True), counts, table))

    def _log_prior(self, tables: Tables) -> float:
        return self.alpha * sum(float(np.log(table[table > 0]).sum()) for table in tables)


def has_converged(history: list[float], tol: float) -> bool:
    return len(history) > 1 and abs(history[-1] - history[-2]) < tol
