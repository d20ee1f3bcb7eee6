"""The methods that both kinds of HMM share."""

import math
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices, as_array, as_bounds, as_count, check_table_size
from hancut.hmm.baum_welch import BaumWelch, has_converged
from hancut.hmm.checks import TABLE_NAMES, check_tables
from hancut.hmm.counts import Counts, Tables, check_alpha, count_moves, normalize
from hancut.hmm.estimator import Estimator, NotFittedError
from hancut.hmm.inference import Observations, build_lattice, forward_backward
from hancut.hmm.labels import default_classes, read_labels, renumber
from hancut.hmm.sampling import Seed, as_generator, walk
from hancut.hmm.vocabulary import UNKNOWN, Column, as_column
from hancut.kernels.hmm.lattice import ImpossibleSequenceError, Lattice
from hancut.kernels.hmm.viterbi import viterbi


@dataclass(eq=False)
class BaseHMM(Estimator, ABC):
    """`X` holds sequences end to end, and `lengths` says how many steps each has.

    The model is `startprob_`, `transmat_` and `emissionprob_`, which `fit` learns or the user
    assigns. `classes_` names the states.
    """

    n_components: int | None = None
    _: KW_ONLY
    alpha: float = 0.01
    n_iter: int = 100
    tol: float = 0.01
    n_init: int = 1
    warm_start: bool = False
    unlabelled: int | str | None = -1
    random_state: Seed = None

    def fit(self, X: Any, y: Any = None, lengths: ArrayLike | None = None) -> Self:
        """Learns the tables: by counting if every step has a label, or else by Baum-Welch."""
        self._check_params()
        observations, learned = self._observe_to_fit(X)
        if observations.n_steps == 0:
            raise HancutError("X is empty, so there is nothing to learn from")
        bounds = as_bounds(lengths, observations.n_steps)
        classes, states = self._read_states(y, observations.n_steps)
        check_table_size(len(classes), observations.n_symbols)

        history: list[float] = []
        if UNKNOWN in states:
            given = states if states.max() != UNKNOWN else None
            trainer = BaumWelch(observations, bounds, given, self.alpha)
            tables, history = self._best_run(trainer, len(classes))
        else:
            moves = count_moves(states, bounds, len(classes))
            counts = Counts(*moves, observations.count(states, len(classes)))
            tables = counts.probabilities(self.alpha)

        # Nothing has changed until here, so a failed or interrupted fit leaves the old model.
        self.startprob_, self.transmat_, self.emissionprob_ = tables
        self.classes_, self.history_ = classes, history
        self.converged_ = not history or has_converged(history, self.tol)
        vars(self).update(learned)
        return self

    def predict(self, X: Any, lengths: ArrayLike | None = None) -> Column:
        """The likeliest sequence of states."""
        lattice, _ = self._lattice(X, lengths)
        return self._name(viterbi(lattice)[1])

    def decode(
        self,
        X: Any,
        lengths: ArrayLike | None = None,
        algorithm: Literal["viterbi", "map"] = "viterbi",
    ) -> tuple[float, Column]:
        """The best path's log probability, and its states.

        "map" picks each step's likeliest state instead. Its score is, as in hmmlearn, the sum
        of those states' probabilities.
        """
        if algorithm == "map":
            posteriors = self.predict_proba(X, lengths)
            return float(posteriors.max(axis=1).sum()), self._name(posteriors.argmax(axis=1))
        if algorithm != "viterbi":
            raise HancutError(f"algorithm must be 'viterbi' or 'map', not {algorithm!r}")
        lattice, observations = self._lattice(X, lengths)
        score, states = viterbi(lattice)
        return score + observations.log_constant(), self._name(states)

    def predict_proba(self, X: Any, lengths: ArrayLike | None = None) -> Floats:
        """Each state's probability at each step, given its whole sequence."""
        lattice, _ = self._lattice(X, lengths)
        return forward_backward(lattice, posteriors=True).posteriors

    def score(self, X: Any, lengths: ArrayLike | None = None) -> float:
        """The log likelihood of all the sequences: -inf if one is impossible."""
        lattice, observations = self._lattice(X, lengths)
        try:
            return forward_backward(lattice).log_likelihood + observations.log_constant()
        except ImpossibleSequenceError:
            return -math.inf

    def score_samples(self, X: Any, lengths: ArrayLike | None = None) -> tuple[float, Floats]:
        """`score` and `predict_proba` in one pass."""
        lattice, observations = self._lattice(X, lengths)
        log_likelihood, posteriors, _ = forward_backward(lattice, posteriors=True)
        return log_likelihood + observations.log_constant(), posteriors

    def sample(self, n_samples: int = 1, random_state: Seed = None) -> tuple[NDArray[Any], Column]:
        """One random sequence, as `(X, states)`."""
        tables = self._tables()
        rng = as_generator(self.random_state if random_state is None else random_state)
        states = walk(tables, as_count(n_samples, "n_samples", least=0), rng)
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

    def _check_params(self) -> None:
        check_alpha(self.alpha)
        as_count(self.n_iter, "n_iter")
        as_count(self.n_init, "n_init")
        if not isinstance(self.tol, Real) or math.isnan(self.tol):
            raise HancutError(f"tol must be a number, not {self.tol!r}")

    def _n_states(self) -> int | None:
        return None if self.n_components is None else as_count(self.n_components, "n_components")

    def _warm_tables(self) -> dict[str, Any]:
        """The tables that a fit is to carry on from."""
        names = TABLE_NAMES if self.warm_start else ()
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def _warm_symbols(self) -> int | None:
        """How many symbols a warm start is bound to."""
        table = self._warm_tables().get("emissionprob_")
        return None if table is None else np.atleast_2d(as_array(table, "emissionprob_")).shape[1]

    def _read_states(self, y: Any, n_steps: int) -> tuple[Column, Indices]:
        found, states = read_labels(y, n_steps, self.unlabelled)
        partial = UNKNOWN in states
        n_states = self._n_states()
        warm = self._warm_tables() if partial else {}
        if warm:
            n_states = n_states or len(np.atleast_1d(next(iter(warm.values()))))
        if partial and n_states is None and len(found) == 1:
            raise HancutError(
                f"y has only one label besides {self.unlabelled!r}, which marks unlabelled steps. "
                "If that is a label too, pass unlabelled=None; otherwise pass n_components"
            )
        check_table_size(n_states or len(found), 0)
        if warm and hasattr(self, "classes_"):
            classes = as_column(self.classes_, "classes_")
            if len(classes) != n_states:
                raise HancutError(f"cannot warm-start {n_states} states from {len(classes)}")
        else:
            classes = default_classes(found, n_states)
        return classes, renumber(states, found, classes)

    def _best_run(self, trainer: BaumWelch, n_states: int) -> tuple[Tables, list[float]]:
        rng = as_generator(self.random_state)
        warm = self._warm_tables()

        def run() -> tuple[Tables, list[float]]:
            guess = dict(zip(TABLE_NAMES, trainer.guess(n_states, rng), strict=True))
            tables = check_tables(list((guess | warm).values()), n_states)
            return trainer.run(tables, self.n_iter, self.tol)

        if self.n_init == 1 or len(warm) == len(TABLE_NAMES):
            return run()
        runs = (run() for _ in range(self.n_init))
        return max(runs, key=lambda result: trainer.objective(result[0]))

    def _tables(self) -> Tables:
        if missing := [name for name in TABLE_NAMES if not hasattr(self, name)]:
            raise NotFittedError(
                f"this {type(self).__name__} is not fitted: call fit, or assign "
                + ", ".join(missing)
            )
        tables = check_tables([getattr(self, name) for name in TABLE_NAMES], self._n_states())
        if hasattr(self, "classes_") and len(self.classes_) != len(tables.startprob):
            raise HancutError(
                f"classes_ names {len(self.classes_)} states but the tables have "
                f"{len(tables.startprob)}: assign classes_ too"
            )
        return tables

    def _lattice(self, X: Any, lengths: ArrayLike | None) -> tuple[Lattice, Observations]:
        tables = self._tables()
        observations = self._observe(X, tables.emissionprob.shape[1])
        bounds = as_bounds(lengths, observations.n_steps)
        return build_lattice(tables, observations, bounds), observations

    def _name(self, states: Indices) -> Column:
        classes = as_column(getattr(self, "classes_", ()), "classes_")
        numbered = classes.dtype == states.dtype and (classes == np.arange(len(classes))).all()
        return states if numbered or not classes.size else classes.take(states)
