"""Turns `y` into state numbers."""

from typing import Any

import numpy as np

from hancut.errors import HancutError
from hancut.hmm.arrays import Indices
from hancut.hmm.vocabulary import UNKNOWN, Column, as_column, distinct, encode


def read_labels(y: Any, n_steps: int, unlabelled: object) -> tuple[Column, Indices]:
    """The classes in `y`, and each step's place among them: UNKNOWN where it has no label."""
    if y is None:
        return np.empty(0, np.intp), np.full(n_steps, UNKNOWN, np.intp)
    column = as_column(y, "y")
    if len(column) != n_steps:
        raise HancutError(
            f"X has {n_steps} steps but y has {len(column)} labels. "
            "To fit without labels, name the lengths: fit(X, lengths=...)"
        )
    labelled = column != unlabelled
    if column.dtype == object:
        labelled &= np.not_equal(column, np.array(None))
    classes = distinct(column[labelled], "y")
    return classes, encode(column, classes)


def default_classes(found: Column, n_states: int | None) -> Column:
    """The classes of a new model. Only numbered states can be missing from the labels."""
    if n_states is None:
        if len(found) == 0:
            raise HancutError("fitting without labels needs n_components, the number of states")
        return found
    return found if len(found) == n_states else np.arange(n_states)


def renumber(states: Indices, found: Column, classes: Column) -> Indices:
    """Moves state numbers from the classes `found` in the labels to the model's `classes`."""
    places = encode(found, classes)
    if UNKNOWN in places:
        raise HancutError(
            f"y has {len(found)} different labels, such as {found[places == UNKNOWN].tolist()[0]!r}"
            f", which do not match the model's {len(classes)} states. Check n_components and "
            "warm_start"
        )
    return np.append(places, UNKNOWN)[states]
