"""A model's scores of states, as plain arrays for code that need not know how they are packed."""

import numpy as np
from numpy.typing import NDArray

from hancut.model.model import Model
from hancut.states import STATES


def move_scores(model: Model) -> NDArray[np.float64]:
    """The points of each move: a row for each state that it leaves, and a last for the start."""
    if model.joint:
        by_target = np.asarray(model.tables["joint.transitions"], float)
        return by_target.reshape(len(STATES) * len(model.tags), -1).T
    return np.asarray(model.tables["transitions"], float).reshape(-1, len(STATES))


def joint_scores(model: Model, text: str) -> NDArray[np.float64]:
    """A joint HMM's points for each state of each character; -inf where it rules one out."""
    bounds, candidates, emissions = (
        np.asarray(model.tables[f"joint.{name}"]) for name in ("bounds", "candidates", "emissions")
    )
    scores = np.full((len(text), len(STATES) * len(model.tags)), -np.inf)
    for row, symbol in zip(scores, model.scorer.alphabet.encode(text), strict=True):
        listed = slice(bounds[symbol], bounds[symbol + 1])
        row[candidates[listed]] = emissions[listed]
    return scores
