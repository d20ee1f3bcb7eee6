"""An evaluation as a page: the scores and the commonest mistakes of one or two sides."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from hancut.evaluation import EntityEvaluation, Evaluation
from hancut.reports.mistakes import Pieces, Place, entity_places, word_places
from hancut.reports.pages import render
from hancut.sentence import Named, Sentence

_MISTAKES_SHOWN = 200
_CONTEXT = 10

_Result = TypeVar("_Result")
_Unit = TypeVar("_Unit")


class Side(NamedTuple, Generic[_Result, _Unit]):
    """A model or tool, its score, and its version of each gold sentence."""

    name: str
    result: _Result
    predictions: Sequence[_Unit]


def evaluation_page(gold: Sequence[Sentence], sides: Sequence[Side[Evaluation, Sentence]]) -> str:
    """HTML that needs no other file."""
    texts = ["".join(sentence.words) for sentence in gold]
    places = [map(word_places, gold, side.predictions) for side in sides]
    return render("evaluation.html", sides=sides, **_views(texts, places))


def entity_page(gold: Sequence[Named], sides: Sequence[Side[EntityEvaluation, Named]]) -> str:
    """The same for entities. As in the scores, only the gold's labels count."""
    labels = sides[0].result.labels

    def places_in(expected: Named, found: Named) -> Iterable[Place]:
        scored = [entity for entity in found.entities if entity[2] in labels]
        return entity_places(expected, Named(found.text, scored))

    places = [map(places_in, gold, side.predictions) for side in sides]
    return render("entities.html", sides=sides, **_views([named.text for named in gold], places))


@dataclass
class _Mistake:
    first: Place
    text: str
    """The sentence of its first place."""
    counts: list[int]
    """How often each side makes it."""

    @property
    def example(self) -> tuple[str, str, str]:
        start, end, text = self.first.start, self.first.end, self.text
        return text[max(start - _CONTEXT, 0) : start], text[start:end], text[end : end + _CONTEXT]


class _View:
    """Mistakes of each kind, with a count for each side."""

    def __init__(self, sides: int) -> None:
        self.sides = sides
        self.kinds: dict[str, dict[tuple[Pieces, Pieces], _Mistake]] = defaultdict(dict)

    def add(self, place: Place, text: str, side: int) -> None:
        new = _Mistake(place, text, [0] * self.sides)
        self.kinds[place.kind].setdefault((place.gold, place.predicted), new).counts[side] += 1

    def commonest(self, kind: str) -> list[_Mistake]:
        """Of equally common ones, the first side's come first."""
        mistakes = self.kinds[kind].values()
        return heapq.nlargest(_MISTAKES_SHOWN, mistakes, key=lambda m: (max(m.counts), m.counts))

    def totals(self, kind: str) -> list[int]:
        mistakes = self.kinds[kind].values()
        return [sum(mistake.counts[side] for mistake in mistakes) for side in range(self.sides)]


def _views(texts: list[str], sides: Sequence[Iterable[Iterable[Place]]]) -> dict[str, _View]:
    """All mistakes, and those in which the first side has a fault that the second has not."""
    everything, worse = _View(len(sides)), _View(1)
    for text, *found in zip(texts, *sides, strict=True):
        places = list(map(list[Place], found))
        for side, its_places in enumerate(places):
            for place in its_places:
                everything.add(place, text, side)
        faults_before = {fault for place in places[-1] for fault in place.faults}
        for place in places[0]:
            if not place.faults <= faults_before:
                worse.add(place, text, 0)
    return {"everything": everything, "worse": worse}
