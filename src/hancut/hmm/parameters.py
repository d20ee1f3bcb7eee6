"""The parameters that both kinds of HMM share, and what they mean for each table."""

import math
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Real
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, as_array, as_count
from hancut.hmm.checks import TABLE_NAMES
from hancut.hmm.counts import check_alpha, table_shapes
from hancut.hmm.estimator import Estimator
from hancut.hmm.labels import AUTO
from hancut.hmm.monitor import ConvergenceMonitor
from hancut.hmm.sampling import Seed

Algorithm = Literal["viterbi", "map"]
LETTERS = "ste"  # one for each of TABLE_NAMES


class FeatureCount:
    """`n_features` reads as given, or else as the width of `emissionprob_`.

    A fit stores nothing in it, so that neither a clone nor the next fit is bound by old data.
    """

    def __get__(self, model: object, owner: type | None = None) -> int | None:
        state = {} if model is None else vars(model)
        if state.get("n_features") is None and "emissionprob_" in state:
            return width(state["emissionprob_"])
        return state.get("n_features")

    def __set__(self, model: object, value: int | None) -> None:
        vars(model)["n_features"] = value


def width(emissionprob: ArrayLike) -> int:
    return int(np.atleast_2d(as_array(emissionprob, "emissionprob_")).shape[1])


def check_choice(value: object, name: str, *choices: str) -> None:
    if value not in choices:
        raise HancutError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}")


@dataclass(eq=False, repr=False)
class Parameters(Estimator):
    n_components: int | None = None
    _: KW_ONLY
    alpha: float = 0.01
    startprob_prior: ArrayLike | None = None
    transmat_prior: ArrayLike | None = None
    emissionprob_prior: ArrayLike | None = None
    n_features: FeatureCount = FeatureCount()
    n_iter: int = 100
    tol: float = 0.01
    n_init: int = 1
    params: str = LETTERS
    init_params: str = LETTERS
    warm_start: bool = False
    unlabelled: int | str | None = AUTO
    algorithm: Algorithm = "viterbi"
    implementation: Literal["scaling", "log"] = "scaling"
    random_state: Seed = None
    verbose: bool = False

    @cached_property
    def monitor_(self) -> ConvergenceMonitor:
        return self._new_monitor()

    def _new_monitor(self) -> ConvergenceMonitor:
        monitor = ConvergenceMonitor(self.tol, self.n_iter, self.verbose)
        vars(monitor)["_as_made"] = monitor.tol, monitor.n_iter, monitor.verbose
        return monitor

    def _next_monitor(self) -> ConvergenceMonitor:
        """One that the user assigned or edited is kept. Otherwise it follows the parameters."""
        old = self.monitor_
        is_untouched = vars(old).get("_as_made") == (old.tol, old.n_iter, old.verbose)
        return self._new_monitor() if is_untouched else old

    def _check_params(self) -> None:
        check_alpha(self.alpha)
        as_count(self.n_iter, "n_iter")
        as_count(self.n_init, "n_init")
        if not isinstance(self.tol, Real) or math.isnan(self.tol):
            raise HancutError(f"tol must be a number, not {self.tol!r}")
        for name, letters in ("params", self.params), ("init_params", self.init_params):
            if not hasattr(letters, "__iter__") or not set(letters) <= set(LETTERS):
                raise HancutError(
                    f"{name} must be made of the letters s, t and e, for "
                    f"{', '.join(TABLE_NAMES)}, not {letters!r}"
                )

    def _n_states(self) -> int | None:
        return None if self.n_components is None else as_count(self.n_components, "n_components")

    def _given_features(self) -> int | None:
        given = vars(self).get("n_features")
        return None if given is None else as_count(given, "n_features")

    def _in_logs(self) -> bool:
        check_choice(self.implementation, "implementation", "scaling", "log")
        return self.implementation == "log"

    def _tables_outside(self, letters: str) -> dict[str, Any]:
        names = (name for name, own in zip(TABLE_NAMES, LETTERS, strict=True) if own not in letters)
        return {name: getattr(self, name) for name in names if hasattr(self, name)}

    def _frozen_tables(self) -> dict[str, Any]:
        return self._tables_outside(self.params)

    def _warm_tables(self) -> dict[str, Any]:
        """The tables that Baum-Welch starts from. `warm_start` stands for `init_params=""`."""
        afresh = "" if self.warm_start and self.init_params == LETTERS else self.init_params
        return self._tables_outside(afresh) | self._frozen_tables()

    def _warm_symbols(self) -> int | None:
        """How many symbols a warm start is bound to."""
        table = self._warm_tables().get("emissionprob_")
        return None if table is None else width(table)

    def _pseudo_counts(self, n_states: int, n_symbols: int) -> list[Floats | float]:
        """What is added to each table's counts: its Dirichlet prior less one, or else `alpha`."""
        added: list[Floats | float] = []
        for table, shape in zip(TABLE_NAMES, table_shapes(n_states, n_symbols), strict=True):
            prior = getattr(self, name := f"{table}prior")
            added.append(self.alpha if prior is None else _checked_prior(prior, name, shape) - 1)
        return added


def _checked_prior(given: ArrayLike, name: str, shape: tuple[int, ...]) -> Floats:
    prior = as_array(given, name, float)
    if not (np.isfinite(prior) & (prior >= 0)).all():
        raise HancutError(f"{name} must hold positive numbers, where 1 adds nothing")
    try:
        return np.broadcast_to(prior, shape)
    except ValueError:
        raise HancutError(
            f"{name} must be one number or fit the shape {shape}, but has shape {prior.shape}"
        ) from None
