"""Viterbi from both ends, keeping the tables that the compiled decoder throws away.

A state's number is its tag's * 4 + its B/M/E/S state. A model without joint tags has one tag.
"""

import numpy as np
from numpy.typing import NDArray

from hancut.model import Model
from hancut.tables import STATES

Scores = NDArray[np.float64]
B, E, S = map(STATES.index, "BES")


class Trellis:
    """The best paths through the states that `allowed`, a row of four a character, permits."""

    def __init__(self, model: Model, text: str, scores: Scores, allowed: NDArray[np.bool_]) -> None:
        moves, self.scores = _joint_tables(model, text) if model.joint else _tables(model, scores)
        tags, self.positions = np.divmod(np.arange(moves.shape[1]), 4)
        starts, ends = np.isin(self.positions, [B, S]), self.positions >= E
        legal = np.where(ends[:, None], starts, ~starts & (tags[:, None] == tags))
        self.moves: Scores = np.where(np.vstack([legal, starts]), moves, -np.inf)
        """A row for each state, and a last one, -1, for the start."""
        own = np.where(allowed[:, self.positions], self.scores, -np.inf)
        arriving, self.came_from = _sweep(self.moves[-1], self.moves[:-1], own)
        leaving, goes_to = _sweep(np.where(ends, 0, -np.inf), self.moves[:-1].T, own[::-1])
        self.goes_to = goes_to[::-1]
        self.best: Scores = arriving + own
        """The best path from the start to each state of each character."""
        self.through: Scores = self.best + leaving[::-1]
        """The best whole path through each."""

    def path_through(self, index: int, state: int, known: list[int] | None = None) -> list[int]:
        """The best path with this state here. It follows the `known` best wherever it can."""
        path = list(known or [-1] * len(self.best))
        path[index] = state
        for step, pointers, stop in (-1, self.came_from, 0), (1, self.goes_to, len(path) - 1):
            for at in range(index, stop, step):
                if path[at + step] == pointers[at, path[at]]:
                    break
                path[at + step] = int(pointers[at, path[at]])
        return path

    def move_score(self, path: list[int]) -> float:
        return float(self.moves[[-1, *path[:-1]], path].sum())

    def own_score(self, path: list[int]) -> float:
        return float(self.scores[np.arange(len(path)), path].sum())


def _sweep(first: Scores, moves: Scores, own: Scores) -> tuple[Scores, NDArray[np.intp]]:
    """The best score on reaching each state of each step, and the state that it is reached from."""
    arriving, pointers = np.tile(first, (len(own), 1)), np.full(own.shape, -1)
    for step in range(1, len(own)):
        options = (arriving[step - 1] + own[step - 1])[:, None] + moves
        arriving[step], pointers[step] = options.max(axis=0), options.argmax(axis=0)
    return arriving, pointers


def _tables(model: Model, scores: Scores) -> tuple[Scores, Scores]:
    return np.asarray(model.tables["transitions"], float).reshape(5, 4), scores


def _joint_tables(model: Model, text: str) -> tuple[Scores, Scores]:
    bounds, candidates, emissions, transitions = (
        np.asarray(model.tables[f"joint.{name}"])
        for name in ("bounds", "candidates", "emissions", "transitions")
    )
    scores = np.full((len(text), 4 * len(model.tags)), -np.inf)
    for row, symbol in zip(scores, model.scorer.alphabet.encode(text), strict=True):
        listed = slice(bounds[symbol], bounds[symbol + 1])
        row[candidates[listed]] = emissions[listed]
    return transitions.reshape(scores.shape[1], -1).T.astype(float), scores
