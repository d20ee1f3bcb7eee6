"""Random draws."""

from bisect import bisect
from typing import TypeAlias

import numpy as np

from hancut.errors import HancutError
from hancut.hmm.arrays import Indices
from hancut.hmm.counts import Tables

Seed: TypeAlias = int | np.random.Generator | np.random.RandomState | None


def as_generator(seed: Seed) -> np.random.Generator:
    if isinstance(seed, np.random.RandomState):
        seed = seed.randint(2**31 - 1)
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise HancutError(
            f"random_state must be None, a whole number from 0 up or a generator, not {seed!r}"
        ) from None


def walk(tables: Tables, n_steps: int, rng: np.random.Generator) -> Indices:
    """A random path through the states."""
    cumulative = np.vstack([tables.transmat, tables.startprob]).cumsum(axis=1)
    # Each row must end in exactly 1, or a draw could land beyond it.
    thresholds = (cumulative / cumulative[:, -1:]).tolist()
    state = -1  # the row of startprob
    path = [state := bisect(thresholds[state], draw) for draw in rng.random(n_steps).data]
    return np.array(path, dtype=np.intp)
