"""An explanation as a page: decides what the trellis shows, and the template draws it."""

from typing import NamedTuple

from hancut.evaluation import word_spans
from hancut.explanation.findings import Findings
from hancut.reports.pages import render
from hancut.states import STATES, states_of

_COLUMNS_A_STRIP = 12


class _Edge(NamedTuple):
    """A move into a character's state, between rows of the picture."""

    source: int
    target: int
    style: str


def draw_page(explanation: Findings) -> str:
    paths = {"rival": states_of(explanation.runner_up or []), "chosen": explanation.states}
    indices = range(len(explanation.text))
    disputed = {index for d in explanation.disputes for index in range(d.start, d.end)}
    return render(
        "explanation.html",
        explanation=explanation,
        states=STATES,
        paths=paths,
        disputed=disputed,
        chosen=_mark(explanation.words, set() if explanation.joins else disputed),
        fine=_mark(explanation.fine_words, disputed),
        runner_up=_mark(explanation.runner_up or [], disputed),
        strips=[indices[i : i + _COLUMNS_A_STRIP] for i in indices[::_COLUMNS_A_STRIP]],
        edges=[_edges(explanation, paths, index) for index in indices],
    )


def _mark(words: list[str], disputed: set[int]) -> list[tuple[str, bool]]:
    """Each word, and whether only its own path has it."""
    spans = zip(words, word_spans(words), strict=True)
    return [(word, start in disputed) for word, (start, _) in spans]


def _edges(explanation: Findings, paths: dict[str, str], index: int) -> list[_Edge]:
    """Later ones are drawn on top."""
    cells = explanation.lattice[index]
    if not any(cell.came_from for cell in cells.values()):  # A line starts here, or breaks.
        return []
    moves = [(cell.came_from + state, "pointer") for state, cell in cells.items()]
    moves += [(path[index - 1 : index + 1], style) for style, path in paths.items() if path]
    return [_Edge(STATES.index(move[0]), STATES.index(move[1]), style) for move, style in moves]
