"""Says which terms set each group of texts apart from the others."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

_Group = TypeVar("_Group")

SIGNIFICANT = 3.84
"""The keyness that chance exceeds for one term in twenty."""


class KeyTerm(NamedTuple):
    word: str
    here: int
    elsewhere: int
    """Its count in all the other groups."""
    keyness: float
    """The log-likelihood ratio G², negated if the term is rarer here than elsewhere."""


def keyness(groups: Mapping[_Group, Mapping[str, int]]) -> dict[_Group, list[KeyTerm]]:
    """Compare each group's counts with the sum of the others', and list its most typical first."""
    overall = total_counts(groups.values())
    total = overall.total()
    compared = {}
    for group, counts in groups.items():
        size = sum(counts.values())
        terms = [
            KeyTerm(word, n, overall[word] - n, _signed_g2(n, overall[word], size, total))
            for word, n in counts.items()
        ]
        compared[group] = sorted(terms, key=lambda term: -term.keyness)
    return compared


def total_counts(groups: Iterable[Mapping[str, int]]) -> Counter[str]:
    overall: Counter[str] = Counter()
    for counts in groups:
        overall.update(counts)
    return overall


def _signed_g2(here: int, anywhere: int, size: int, total: int) -> float:
    """Over the four cells of: this term or another, in this group or another."""
    cells = [
        (here, anywhere * size),
        (anywhere - here, anywhere * (total - size)),
        (size - here, (total - anywhere) * size),
        (total - size - anywhere + here, (total - anywhere) * (total - size)),
    ]
    g2 = 2 * sum(n * math.log(n * total / margins) for n, margins in cells if n)
    return math.copysign(g2, here * total - anywhere * size)
