"""Viterbi from both ends, keeping the tables that the compiled decoder throws away."""

import numpy as np
from numpy.typing import NDArray

from hancut.states import ends_word, is_legal_move, position, starts_word

Scores = NDArray[np.float64]


def legal_moves(moves: Scores) -> Scores:
    """The same table, with -inf for each move that no path can make."""
    states = np.arange(moves.shape[1])
    legal = np.vstack([is_legal_move(states[:, None], states), starts_word(states)])
    return np.where(legal, moves, -np.inf)


class Trellis:
    """The best paths through the states that `allowed`, a row of four a character, permits."""

    def __init__(self, moves: Scores, scores: Scores, allowed: NDArray[np.bool_]) -> None:
        self.scores = scores
        self.states = states = np.arange(scores.shape[1])
        self.moves = legal_moves(moves)
        """A row for each state, and a last one, -1, for the start."""
        own = np.where(allowed[:, position(states)], scores, -np.inf)
        arriving, self.came_from = _sweep(self.moves[-1], self.moves[:-1], own)
        ending = np.where(ends_word(states), 0, -np.inf)
        leaving, goes_to = _sweep(ending, self.moves[:-1].T, own[::-1])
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
