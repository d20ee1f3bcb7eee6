"""Turns `y` into state numbers."""

from numbers import Real

import numpy as np

from hancut.errors import HancutError
from hancut.hmm.arrays import Indices
from hancut.hmm.vocabulary import UNKNOWN, Column, distinct, encode

AUTO = "auto"
"""As `unlabelled`: -1 marks a step without a label, wherever it cannot be a label itself."""


def read_labels(
    y: Column | None, n_steps: int, unlabelled: object, n_states: int | None, known: Column | None
) -> tuple[Column, Indices]:
    """The classes in `y`, and each step's place among them: UNKNOWN where it has no label.

    `known` holds the model's classes, if they are settled already.
    """
    if y is None:
        return np.empty(0, np.intp), np.full(n_steps, UNKNOWN, np.intp)
    found = distinct(y[np.not_equal(y, np.array(None))] if y.dtype == object else y, "y")
    labels = found.tolist()
    if unlabelled == AUTO:
        unlabelled = -1 if -1 in labels and _minus_one_is_a_gap(labels, n_states, known) else None
    if unlabelled in labels:
        found = distinct(np.delete(found, labels.index(unlabelled)), "y")
    return found, encode(y, found)


def _minus_one_is_a_gap(labels: list[object], n_states: int | None, known: Column | None) -> bool:
    if known is not None:
        return -1 not in known.tolist()
    are_numbers = all(isinstance(label, Real) for label in labels)
    if are_numbers and len(labels) > 1 and n_states in (None, len(labels)):
        raise HancutError(
            "y holds -1, which could be a label or mark the steps that have none. "
            "Pass unlabelled=None if it is a label, or else unlabelled=-1"
        )
    return True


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
            f", which do not match the model's {len(classes)} states. Check n_components, "
            "warm_start, init_params and params"
        )
    return np.append(places, UNKNOWN)[states]


def states_to_score(y: Column, unlabelled: object, classes: Column) -> Indices:
    """A label that the model has never seen counts as missing, as an unseen symbol does."""
    found, states = read_labels(y, len(y), unlabelled, len(classes), classes)
    places = encode(found, classes)
    if places.size and places.max() == UNKNOWN:
        raise HancutError(
            f"none of the labels in y, such as {found.tolist()[0]!r}, is among the model's classes_"
        )
    return np.append(places, UNKNOWN)[states]
