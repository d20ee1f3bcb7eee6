"""Finds where the sequences end, from hmmlearn's arguments or scikit-learn's."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hancut.errors import HancutError
from hancut.hmm.arrays import Indices, as_bounds
from hancut.hmm.vocabulary import Column, as_column, distinct


def read_sequences(
    y: Any, lengths: ArrayLike | None, groups: Any, n_steps: int, ones_are_labels: bool | None
) -> tuple[Column | None, Indices]:
    """The labels, if there are any, and the sequences' bounds.

    After X, scikit-learn passes labels and hmmlearn's users pass lengths. There is a label for
    each step, so only a 1 for each step could be both. `ones_are_labels` then decides; None asks.
    """
    labels = None if y is None else as_column(y, "y")
    if labels is not None and lengths is None and groups is None and _fits_lengths(labels, n_steps):
        is_ambiguous = len(labels) == n_steps and (labels == 1).all()
        if is_ambiguous and ones_are_labels is None:
            raise HancutError(
                "a 1 for each step could be labels or lengths: pass lengths=..., after any labels"
            )
        if len(labels) != n_steps or (is_ambiguous and not ones_are_labels):
            labels, lengths = None, labels
    if labels is not None and len(labels) != n_steps:
        raise HancutError(
            f"X has {n_steps} steps, so its {len(labels)} labels are too "
            f"{'few' if len(labels) < n_steps else 'many'}. If they are lengths, they must add up "
            f"to {n_steps}"
        )
    if groups is None:
        return labels, as_bounds(lengths, n_steps)
    if lengths is not None:
        raise HancutError("pass lengths or groups, not both. Cross-validation needs groups")
    return labels, _group_bounds(as_column(groups, "groups"), n_steps)


def _fits_lengths(values: Column, n_steps: int) -> bool:
    return values.dtype.kind in "iuf" and values.min(initial=0) >= 0 and values.sum() == n_steps


def _group_bounds(groups: Column, n_steps: int) -> Indices:
    if len(groups) != n_steps:
        raise HancutError(f"X has {n_steps} steps, but groups names a sequence for {len(groups)}")
    starts = np.flatnonzero(np.append(n_steps > 0, groups[1:] != groups[:-1]))
    if len(distinct(groups[starts], "groups")) < len(starts):
        raise HancutError("the steps of each of the groups must lie together in X, in their order")
    return np.append(starts, n_steps)
