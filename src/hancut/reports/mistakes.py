"""Finds the places where words or entities differ from the gold, and sorts them into kinds."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from hancut.evaluation import crossings, differences, word_spans
from hancut.sentence import Named, Sentence

Pieces = tuple[tuple[str, str], ...]
"""Each word or entity with its label, which is "" for a word."""


class Place(NamedTuple):
    kind: str
    start: int
    end: int
    gold: Pieces
    predicted: Pieces
    faults: frozenset[Hashable]
    """What is wrong here, in terms that stay the same however another side goes wrong."""


def word_places(gold: Sentence, predicted: Sentence) -> Iterator[Place]:
    crossed = {span for _, span in crossings(gold, predicted)}
    marked = {span for i, span in enumerate(word_spans(gold.words)) if i not in gold.unmarked}
    for start, end, expected, found in differences(gold, predicted):
        lost = marked.intersection((start + a, start + b) for a, b in word_spans(expected))
        kind = (
            "crossings" if lost & crossed else "splits" if len(found) > len(expected) else "merges"
        )
        yield Place(
            kind,
            start,
            end,
            tuple((word, "") for word in expected),
            tuple((word, "") for word in found),
            frozenset([*lost, *(("crossed", span) for span in lost & crossed)]),
        )


def entity_places(gold: Named, predicted: Named) -> Iterator[Place]:
    """Wrong entities that overlap one another make one place."""
    wanted = set(gold.entities)
    for group in _overlapping(sorted(wanted.symmetric_difference(predicted.entities))):
        expected = [entity for entity in group if entity in wanted]
        found = [entity for entity in group if entity not in wanted]
        if not expected or not found:
            kind = "missed" if expected else "spurious"
        else:
            kind = "labels" if len({entity[:2] for entity in group}) == 1 else "edges"
        yield Place(
            kind,
            group[0][0],
            max(end for _, end, _ in group),
            tuple((gold.text[start:end], label) for start, end, label in expected),
            tuple((gold.text[start:end], label) for start, end, label in found),
            frozenset(expected or found),
        )


def _overlapping(entities: list[tuple[int, int, str]]) -> list[list[tuple[int, int, str]]]:
    groups: list[list[tuple[int, int, str]]] = []
    reach = 0
    for entity in entities:
        if entity[0] >= reach:
            groups.append([])
        groups[-1].append(entity)
        reach = max(reach, entity[1])
    return groups
