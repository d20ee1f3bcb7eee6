"""The methods that both kinds of HMM share."""

import math
from abc import ABC, abstractmethod
from copy import deepcopy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices, as_array, as_bounds, as_count, check_table_size
from hancut.hmm.baum_welch import BaumWelch
from hancut.hmm.checks import TABLE_NAMES, check_rows, check_tables
from hancut.hmm.counts import Tables, count_moves, normalize
from hancut.hmm.estimator import not_fitted
from hancut.hmm.inference import Observations, build_lattice, forward_backward
from hancut.hmm.labels import default_classes, read_labels, renumber, states_to_score
from hancut.hmm.monitor import ConvergenceMonitor, has_settled
from hancut.hmm.parameters import LETTERS, Algorithm, Parameters, check_choice
from hancut.hmm.sampling import Seed, as_generator, walk
from hancut.hmm.sequences import read_sequences
from hancut.hmm.vocabulary import UNKNOWN, Column, as_column
from hancut.kernels.hmm.lattice import ImpossibleSequenceError, Lattice
from hancut.kernels.hmm.viterbi import viterbi


class BaseHMM(Parameters, ABC):
    """`X` holds sequences end to end, and `lengths` says how many steps each has.

    The model is `startprob_`, `transmat_` and `emissionprob_`, which `fit` learns or the user
    assigns. `classes_` names the states.
    """

    _had_labels = False

    def fit(
        self, X: Any, y: Any = None, lengths: ArrayLike | None = None, *, groups: Any = None
    ) -> Self:
        """Learns the tables: by counting if every step has a label, or else by Baum-Welch.

        `groups` names each step's sequence, in place of `lengths`. `fit(X, lengths)` works too.
        """
        self._check_params()
        observations, learned = self._observe_to_fit(X)
        if observations.n_steps == 0:
            raise HancutError("X is empty, so there is nothing to learn from")
        # Without a number of states, there must be labels.
        ones_are_labels = True if self._n_states() is None and not self._warm_tables() else None
        labels, bounds = read_sequences(y, lengths, groups, observations.n_steps, ones_are_labels)
        classes, states = self._read_states(labels, observations.n_steps)
        check_table_size(len(classes), observations.n_symbols)

        had_labels = bool(states.max() != UNKNOWN)
        added = self._pseudo_counts(len(classes), observations.n_symbols)
        if UNKNOWN in states:
            learns = [letter in self.params for letter in LETTERS]
            given = states if had_labels else None
            trainer = BaumWelch(observations, bounds, given, added, learns, self._in_logs())
            tables, monitor = self._best_run(trainer, len(classes))
            history = list(monitor.objectives)
        else:
            moves = count_moves(states, bounds, len(classes))
            counts = zip((*moves, observations.count(states, len(classes))), added, strict=True)
            counted = Tables(*(normalize(np.maximum(seen + more, 0)) for seen, more in counts))
            tables = _replaced(counted, self._frozen_tables())
            monitor, history = self._next_monitor(), []

        # Nothing has changed until here, so a failed or interrupted fit leaves the old model.
        self.startprob_, self.transmat_, self.emissionprob_ = tables
        self.classes_, self.history_, self.monitor_ = classes, history, monitor
        self.converged_ = not history or has_settled(history, monitor.tol)
        self._had_labels = had_labels
        vars(self).update(learned)
        return self

    def predict(self, X: Any, lengths: ArrayLike | None = None) -> Column:
        """The likeliest states, as `algorithm` finds them."""
        if self.algorithm != "viterbi":
            return self.decode(X, lengths)[1]
        lattice, _ = self._lattice(X, lengths)
        return self._name(viterbi(lattice)[1])

    def decode(
        self, X: Any, lengths: ArrayLike | None = None, algorithm: Algorithm | None = None
    ) -> tuple[float, Column]:
        """The best path's log probability, and its states.

        "map" picks each step's likeliest state instead. Its score is, as in hmmlearn, the sum
        of those states' probabilities.
        """
        algorithm = algorithm or self.algorithm
        check_choice(algorithm, "algorithm", "viterbi", "map")
        if algorithm == "map":
            posteriors = self.predict_proba(X, lengths)
            return float(posteriors.max(axis=1).sum()), self._name(posteriors.argmax(axis=1))
        lattice, observations = self._lattice(X, lengths)
        score, states = viterbi(lattice)
        return score + observations.log_constant(), self._name(states)

    def predict_proba(self, X: Any, lengths: ArrayLike | None = None) -> Floats:
        """Each state's probability at each step, given its whole sequence."""
        lattice, _ = self._lattice(X, lengths)
        return forward_backward(lattice, posteriors=True, in_logs=self._in_logs()).posteriors

    def score(
        self, X: Any, y: Any = None, lengths: ArrayLike | None = None, *, groups: Any = None
    ) -> float:
        """The log likelihood of the sequences with their labels, if any: -inf if one is impossible.

        The arguments are those of `fit`, so `score(X, lengths)` works too.
        """
        tables = self._check()
        observations = self._observe(X, tables.emissionprob.shape[1])
        ones_are_labels = self._had_labels and observations.n_steps > 1
        labels, bounds = read_sequences(y, lengths, groups, observations.n_steps, ones_are_labels)
        states = None
        if labels is not None:
            states = states_to_score(labels, self.unlabelled, self._classes(len(tables.startprob)))
        return self._log_likelihood(
            build_lattice(tables, observations, bounds, states), observations
        )

    def score_samples(self, X: Any, lengths: ArrayLike | None = None) -> tuple[float, Floats]:
        """`score` and `predict_proba` in one pass."""
        lattice, observations = self._lattice(X, lengths)
        found = forward_backward(lattice, posteriors=True, in_logs=self._in_logs())
        return found.log_likelihood + observations.log_constant(), found.posteriors

    def aic(self, X: Any, lengths: ArrayLike | None = None) -> float:
        """Akaike's information criterion. Lower is better."""
        log_likelihood = self._log_likelihood(*self._lattice(X, lengths))
        return 2 * self._free_parameters() - 2 * log_likelihood

    def bic(self, X: Any, lengths: ArrayLike | None = None) -> float:
        """The Bayesian information criterion. Lower is better."""
        lattice, observations = self._lattice(X, lengths)
        penalty = self._free_parameters() * math.log(max(observations.n_steps, 1))
        return penalty - 2 * self._log_likelihood(lattice, observations)

    def get_stationary_distribution(self) -> Floats:
        """The share of time spent in each state in the long run. It needs only `transmat_`."""
        self._require("transmat_")
        moves = np.atleast_2d(as_array(self.transmat_, "transmat_", float))
        n_states = len(moves)
        if moves.shape != (n_states, n_states):
            raise HancutError(f"transmat_ must be square, but has shape {moves.shape}")
        check_rows("transmat_", moves)
        # p @ moves = p and sum(p) = 1. Of several solutions, least squares gives a valid mixture.
        equations = np.vstack([normalize(moves).T - np.eye(n_states), np.ones(n_states)])
        shares = np.linalg.lstsq(equations, np.append(np.zeros(n_states), 1), rcond=None)[0]
        return normalize(np.maximum(shares, 0))

    def sample(
        self, n_samples: int = 1, random_state: Seed = None, currstate: object = None
    ) -> tuple[NDArray[Any], Column]:
        """One random sequence, as `(X, states)`. `currstate` is the label of its first state."""
        tables = self._check()
        first = None
        if currstate is not None:
            classes = self._classes(len(tables.startprob)).tolist()
            if currstate not in classes:
                raise HancutError(f"currstate must be one of {classes}, not {currstate!r}")
            first = classes.index(currstate)
        rng = as_generator(self.random_state if random_state is None else random_state)
        states = walk(tables, as_count(n_samples, "n_samples", least=0), rng, first)
        return self._emit(normalize(tables.emissionprob), states, rng), self._name(states)

    def __sklearn_is_fitted__(self) -> bool:
        return all(hasattr(self, name) for name in TABLE_NAMES)

    @abstractmethod
    def _observe(self, X: Any, n_symbols: int) -> Observations:
        """Reads `X` for a model that has `n_symbols` columns of emissions."""

    @abstractmethod
    def _observe_to_fit(self, X: Any) -> tuple[Observations, dict[str, Any]]:
        """Reads training data. Also gives the attributes to set once the fit has succeeded."""

    @abstractmethod
    def _emit(self, emissionprob: Floats, states: Indices, rng: np.random.Generator) -> Column:
        """Draws an observation from each of `states`."""

    def _read_states(self, y: Column | None, n_steps: int) -> tuple[Column, Indices]:
        n_states = self._n_states()
        check_table_size(n_states or 0, 0)
        kept = self._warm_tables()
        known = None
        if kept:
            known = self._classes(n_states or len(np.atleast_1d(next(iter(kept.values())))))
        found, states = read_labels(y, n_steps, self.unlabelled, n_states, known)
        partial = UNKNOWN in states
        # Counting starts afresh, so only frozen tables tie it to their states.
        if known is not None and (partial or self._frozen_tables()):
            if n_states not in (None, len(known)):
                raise HancutError(f"cannot warm-start {n_states} states from {len(known)}")
            classes = known if hasattr(self, "classes_") else default_classes(found, len(known))
        elif partial and n_states is None and len(found) == 1:
            raise HancutError(
                "y has only one label, and steps without one: pass n_components. "
                "If -1 is a label too, pass unlabelled=None"
            )
        else:
            classes = default_classes(found, n_states)
        return classes, renumber(states, found, classes)

    def _best_run(self, trainer: BaumWelch, n_states: int) -> tuple[Tables, ConvergenceMonitor]:
        rng = as_generator(self.random_state)
        warm = self._warm_tables()

        def run() -> tuple[Tables, ConvergenceMonitor]:
            tables, monitor = _replaced(trainer.guess(n_states, rng), warm), self._next_monitor()
            return trainer.run(tables, self.n_iter, monitor), monitor

        if self.n_init == 1 or len(warm) == len(TABLE_NAMES):
            return run()
        # A monitor of the user's serves every run, so each run's record is copied from it.
        runs = (deepcopy(run()) for _ in range(self.n_init))
        return max(runs, key=lambda result: trainer.objective(result[0]))

    def _log_likelihood(self, lattice: Lattice, observations: Observations) -> float:
        try:
            found = forward_backward(lattice, in_logs=self._in_logs())
        except ImpossibleSequenceError:
            return -math.inf
        return found.log_likelihood + observations.log_constant()

    def _free_parameters(self) -> int:
        """Each row sums to one, which settles its last entry."""
        return sum(table.size - table.size // table.shape[-1] for table in self._check())

    def _classes(self, n_states: int) -> Column:
        return as_column(getattr(self, "classes_", np.arange(n_states)), "classes_")

    def _require(self, *names: str) -> None:
        if missing := [name for name in names if not hasattr(self, name)]:
            raise not_fitted(
                f"this {type(self).__name__} is not fitted: call fit, or assign "
                + ", ".join(missing)
            )

    def _check(self) -> Tables:
        """The tables as arrays, if they make a model."""
        self._require(*TABLE_NAMES)
        tables = check_tables([getattr(self, name) for name in TABLE_NAMES], self._n_states())
        if hasattr(self, "classes_") and len(self.classes_) != len(tables.startprob):
            raise HancutError(
                f"classes_ names {len(self.classes_)} states but the tables have "
                f"{len(tables.startprob)}: assign classes_ too"
            )
        return tables

    def _lattice(self, X: Any, lengths: ArrayLike | None) -> tuple[Lattice, Observations]:
        tables = self._check()
        observations = self._observe(X, tables.emissionprob.shape[1])
        bounds = as_bounds(lengths, observations.n_steps)
        return build_lattice(tables, observations, bounds), observations

    def _name(self, states: Indices) -> Column:
        classes = as_column(getattr(self, "classes_", ()), "classes_")
        numbered = classes.dtype == states.dtype and (classes == np.arange(len(classes))).all()
        return states if numbered or not classes.size else classes.take(states)


def _replaced(tables: Tables, assigned: dict[str, Any]) -> Tables:
    """`tables`, with the assigned ones in their places."""
    if not assigned:
        return tables
    merged = dict(zip(TABLE_NAMES, tables, strict=True)) | assigned
    return check_tables(list(merged.values()), len(tables.startprob))
