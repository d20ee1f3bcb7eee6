"""An evaluation as a page: scores, confusion and the commonest mistakes of one or more sides."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hancut.evaluation import Difference, Evaluation, differences
from hancut.reports.pages import render
from hancut.sentence import Sentence

_MISTAKES_SHOWN = 25
_CONTEXT = 10


class Side(NamedTuple):
    """A model or tool, its score, and its version of each gold sentence."""

    name: str
    result: Evaluation
    predictions: Sequence[Sentence]


@dataclass
class _Mistake:
    first: Difference
    before: str
    after: str
    counts: list[int]
    """How often each side makes it."""

    @property
    def kind(self) -> str:
        if len(self.first.gold) == 1:
            return "splits"
        return "merges" if len(self.first.predicted) == 1 else "crossings"


def evaluation_page(gold: Sequence[Sentence], sides: Sequence[Side]) -> str:
    """HTML that needs no other file."""
    mistakes = _mistakes(gold, sides)
    commonest, totals = {}, {}
    for kind in "splits", "merges", "crossings":
        of_kind = [mistake for mistake in mistakes if mistake.kind == kind]
        commonest[kind] = heapq.nlargest(_MISTAKES_SHOWN, of_kind, key=lambda m: max(m.counts))
        totals[kind] = [sum(m.counts[number] for m in of_kind) for number in range(len(sides))]
    return render("evaluation.html", sides=sides, commonest=commonest, totals=totals)


def _mistakes(gold: Sequence[Sentence], sides: Sequence[Side]) -> list[_Mistake]:
    found: dict[tuple[tuple[str, ...], tuple[str, ...]], _Mistake] = {}
    for number, side in enumerate(sides):
        for expected, predicted in zip(gold, side.predictions, strict=True):
            text = "".join(expected.words)
            for difference in differences(expected, predicted):
                key = tuple(difference.gold), tuple(difference.predicted)
                if key not in found:
                    before = text[max(difference.start - _CONTEXT, 0) : difference.start]
                    after = text[difference.end : difference.end + _CONTEXT]
                    found[key] = _Mistake(difference, before, after, [0] * len(sides))
                found[key].counts[number] += 1
    return list(found.values())
