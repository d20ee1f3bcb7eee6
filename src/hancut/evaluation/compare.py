"""Compares two ways of cutting the same text."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from hancut.sentence import Sentence

Span = tuple[int, int]


class Difference(NamedTuple):
    """A stretch of text inside which the two sides share no boundary."""

    start: int
    end: int
    gold: list[str]
    predicted: list[str]


def word_spans(words: Sequence[str]) -> list[Span]:
    """The start and end of each word in `"".join(words)`."""
    return list(pairwise(accumulate(map(len, words), initial=0)))


def differences(gold: Sentence, predicted: Sentence) -> Iterator[Difference]:
    """Yield each stretch cut differently, unless it lies wholly in text that nobody marked."""
    gold_at, predicted_at = (
        {offset: index for index, offset in enumerate(accumulate(map(len, s.words), initial=0))}
        for s in (gold, predicted)
    )
    for start, end in pairwise(offset for offset in gold_at if offset in predicted_at):
        expected = gold.words[gold_at[start] : gold_at[end]]
        found = predicted.words[predicted_at[start] : predicted_at[end]]
        if expected != found and not gold.unmarked.issuperset(range(gold_at[start], gold_at[end])):
            yield Difference(start, end, expected, found)
