"""An explanation as a page: decides what the trellis shows, and the template draws it."""

from typing import NamedTuple

from hancut.explanation.result import Explanation, states_of
from hancut.reports.pages import render
from hancut.tables import STATES

_COLUMNS_A_STRIP = 12


class _Edge(NamedTuple):
    """A move into a character's state, between rows of the picture."""

    source: int
    target: int
    style: str


def draw_page(explanation: Explanation) -> str:
    paths = {"rival": states_of(explanation.runner_up or []), "chosen": explanation.states}
    indices = range(len(explanation.text))
    return render(
        "explanation.html",
        explanation=explanation,
        states=STATES,
        paths=paths,
        strips=[indices[i : i + _COLUMNS_A_STRIP] for i in indices[::_COLUMNS_A_STRIP]],
        edges=[_edges(explanation, paths, index) if index else [] for index in indices],
    )


def _edges(explanation: Explanation, paths: dict[str, str], index: int) -> list[_Edge]:
    """Later ones are drawn on top."""
    cells = explanation.lattice[index]
    moves = [(cell.came_from + state, "pointer") for state, cell in cells.items()]
    moves += [(path[index - 1 : index + 1], style) for style, path in paths.items() if path]
    return [_Edge(STATES.index(move[0]), STATES.index(move[1]), style) for move, style in moves]
