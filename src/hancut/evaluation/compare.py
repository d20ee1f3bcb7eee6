"""Compares two ways of cutting the same text."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import NamedTuple

from hancut.errors import HancutError
from hancut.problems import excerpt
from hancut.sentence import Sentence

Span = tuple[int, int]

_CONTEXT = 10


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


def crossings(gold: Sentence, predicted: Sentence) -> Iterator[tuple[Span, Span]]:
    """Yield each predicted word with each gold word that it overlaps, if neither holds the other.

    Text that nobody marked is not a word.
    """
    edges = list(accumulate(map(len, gold.words), initial=0))
    for start, end in word_spans(predicted.words):
        first, last = bisect_right(edges, start) - 1, bisect_left(edges, end) - 1
        if first != last:
            for index, sticks_out in (first, edges[first] < start), (last, edges[last + 1] > end):
                if sticks_out and index not in gold.unmarked:
                    yield (start, end), (edges[index], edges[index + 1])


def check_same_text(gold: Sequence[str], output: Sequence[str], advice: str = "") -> None:
    """Refuse a tool's output unless it has the gold's texts, and show where it first differs."""
    for number, (expected, found) in enumerate(zip_longest(gold, output, fillvalue=""), 1):
        if expected != found:
            same = [a == b for a, b in zip_longest(expected, found)]
            start = max(same.index(False) - _CONTEXT, 0)
            gold_text, output_text = (
                excerpt(text[start:]) if text else "nothing" for text in (expected, found)
            )
            raise HancutError(
                f"the output does not line up with the gold at sentence {number}: the gold has"
                f" {gold_text} and the output has {output_text} ({len(gold):,} and"
                f" {len(output):,} sentences in all). The tool must keep every character and"
                f" line{advice}"
            )
