"""A counted HMM's three tables, as probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError, ModelError
from hancut.model import Model


class HmmTables(NamedTuple):
    start: NDArray[np.float64]
    transitions: NDArray[np.float64]
    emissions: NDArray[np.float64]
    """A row a state, and a column for each of `characters`."""
    characters: str
    """As `Model.fold` spells them. The first is whitespace, which no state emits."""


def hmm_tables(model: Model) -> HmmTables:
    """The B/M/E/S tables; a joint model's are summed over its tags."""
    if "emissions" not in model.tables:
        raise HancutError("only a model trained with the hmm method has probability tables")
    characters = "".join(map(chr, model.tables["spellings"]))
    moves = _probabilities(np.asarray(model.tables["transitions"]).reshape(5, 4), model)
    emissions = _probabilities(np.asarray(model.tables["emissions"]).reshape(-1, 4).T, model)
    emissions[:, 0] = 0
    return HmmTables(moves[4], moves[:4], emissions, characters)


def _probabilities(points: NDArray[np.integer], model: Model) -> NDArray[np.float64]:
    if points.max() > 0:
        raise ModelError("the model's card says hmm, but its tables are not probabilities")
    return np.exp(points / model.points_per_nat)
