"""An explanation as plain text. Characters run down the page, so any length fits a terminal."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from hancut.explanation.findings import Boundary, Cause, Cell, Findings
from hancut.reports.text import spaced, visible
from hancut.states import STATES

_WORDS_SHOWN = 2


def draw_tables(explanation: Findings) -> str:
    parts = [_paths(explanation), _boundaries(explanation), _lattice(explanation)]
    if explanation.transitions:
        parts.append(_transitions(explanation))
    return "\n\n".join(filter(None, parts))


def _paths(explanation: Findings) -> str:
    weighed = zip(explanation.words, explanation.confidences, strict=True)
    lines = [
        "Chosen      " + spaced(explanation.words),
        "Confidence  " + "  ".join(f"{visible(word)} {share:.0%}" for word, share in weighed),
    ]
    if joins := explanation.joins:
        made = (f"{' + '.join(map(visible, join.parts))} ({join.cause})" for join in joins)
        lines += ["Joined      " + ", ".join(made), "Fine words  " + spaced(explanation.fine_words)]
    if explanation.runner_up:
        behind = f"({explanation.margin:z.1f} behind)"
        lines.append(f"Runner-up   {spaced(explanation.runner_up)}  {behind}")
        changes = (f"{spaced(d.chosen)} -> {spaced(d.runner_up)}" for d in explanation.disputes)
        lines.append("Differs at  " + ", ".join(changes))
    return "\n".join(lines)


def _boundaries(explanation: Findings) -> str:
    if not explanation.boundaries:
        return ""
    causes: list[Cause] = ["characters", "lexicon", "transitions"]
    if explanation.is_counted:
        causes.remove("lexicon")
    rows = [
        [
            _gap(explanation.text, boundary),
            boundary.decided_by,
            f"{boundary.cut_probability:.0%}",
            *_evidence(boundary, causes),
        ]
        for boundary in explanation.boundaries
    ]
    words = "" if explanation.is_counted else "Words"
    headings = ["Gap", "Decided by", "P(cut)", *map(str.capitalize, causes), words]
    return "Boundaries: the lead over the best path that decides otherwise, in nats\n" + _align(
        [headings, *rows], "<<>" + ">" * len(causes) + "<"
    )


def _evidence(boundary: Boundary, causes: list[Cause]) -> list[str]:
    if not boundary.evidence or boundary.is_coarse_join:
        return [""] * (len(causes) + 1)
    strongest = list(boundary.lexicon_words.items())[:_WORDS_SHOWN]
    words = " ".join(f"{visible(word)}{score:+z.1f}" for word, score in strongest)
    return [*(f"{boundary.evidence[cause]:+z.1f}" for cause in causes), words]


def _gap(text: str, boundary: Boundary) -> str:
    left, right = text[boundary.offset - 1], text[boundary.offset]
    return visible(left) + (" / " if boundary.is_cut else " + ") + visible(right)


def _lattice(explanation: Findings) -> str:
    rows = [
        [
            visible(character),
            *(f"{cells[state].score:z.1f}" if state in cells else "." for state in STATES),
            "|",
            *(_best(cells.get(state), state == chosen) for state in STATES),
        ]
        for character, cells, chosen in zip(
            explanation.text, explanation.lattice, explanation.states, strict=True
        )
    ]
    score = "log P(character | state)" if explanation.is_counted else "each state's score"
    title = f"Lattice: {score}, then the best path to it <previous state; [chosen]"
    if not explanation.is_counted:
        title += "\nB and E have half the gain of a cut before and after the character; M is 0"
    headings = ["", *STATES, "|", *(f"{state}   " for state in STATES)]
    return f"{title}\n" + _align([headings, *rows], "<" + ">" * 9)


def _best(cell: Cell | None, is_chosen: bool) -> str:
    if cell is None:
        return ".   "
    score = f"{cell.best:z.1f}" + (f"<{cell.came_from}" if cell.came_from else "  ")
    return f"[{score}]" if is_chosen else f"{score} "


def _transitions(explanation: Findings) -> str:
    rows = [
        [source, *(f"{row[state]:z.1f}" if state in row else "." for state in STATES)]
        for source, row in explanation.transitions.items()
    ]
    score = "log P(next state | state)" if explanation.is_counted else "the score of each move"
    return f"Transitions: {score}\n" + _align([["", *STATES], *rows], "<>>>>")


def _align(rows: Sequence[Sequence[str]], sides: Iterable[str]) -> str:
    """Pad by terminal cells, of which a Chinese character takes two."""
    columns = []
    for cells, side in zip(zip(*rows, strict=True), sides, strict=True):
        width = max(map(cell_len, cells))
        columns.append(
            [format(cell, f"{side}{width - cell_len(cell) + len(cell) or 1}") for cell in cells]
        )
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
