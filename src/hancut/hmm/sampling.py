"""Random draws."""

from bisect import bisect
from typing import TypeAlias

import numpy as np

from hancut.errors import HancutError
from hancut.hmm.arrays import Indices
from hancut.hmm.counts import Tables

Seed: TypeAlias = int | np.random.Generator | np.random.RandomState | None


def as_generator(seed: Seed) -> np.random.Generator:
    """Without a seed, it draws one from NumPy's global state, so `np.random.seed` holds."""
    if seed is None or isinstance(seed, np.random.RandomState):
        seed = (seed or np.random).randint(2**31 - 1)
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise HancutError(
            f"random_state must be None, a whole number from 0 up or a generator, not {seed!r}"
        ) from None


def walk(tables: Tables, n_steps: int, rng: np.random.Generator, first: int | None) -> Indices:
    """A random path through the states, from `first` if that is given."""
    start = tables.startprob if first is None else np.arange(len(tables.startprob)) == first
    cumulative = np.vstack([tables.transmat, start]).cumsum(axis=1)
    # Each row must end in exactly 1, or a draw could land beyond it.
    thresholds = (cumulative / cumulative[:, -1:]).tolist()
    state = -1  # the row of startprob
    path = [state := bisect(thresholds[state], draw) for draw in rng.random(n_steps).data]
    return np.array(path, dtype=np.intp)
