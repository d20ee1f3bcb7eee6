"""Lays out a word cloud: each word, largest first, takes the first free place along a spiral."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import east_asian_width

WIDTH, HEIGHT = 960, 380
_LARGEST, _SMALLEST = 64, 14  # font sizes
_GAP = 5


class Placed(NamedTuple):
    rank: int
    word: str
    x: float
    y: float
    """With `x`, its centre, measured from that of the cloud."""
    width: float
    size: float


def lay_out(counts: Sequence[tuple[str, int]]) -> list[Placed]:
    """`counts` has the commonest first. A word that finds no room is left out."""
    placed: list[Placed] = []
    for rank, (word, count) in enumerate(counts):
        ems = sum(1 if east_asian_width(character) in "WF" else 0.6 for character in word)
        # A character's area follows the count, and among equals none is huge.
        size = _LARGEST * math.sqrt(count / max(counts[0][1], 4 * counts[-1][1]))
        size = max(_SMALLEST, min(size, WIDTH / 2 / ems))
        for x, y in _spiral():
            item = Placed(rank, word, x, y, ems * size, size)
            if _is_inside(item) and not any(_overlap(item, other) for other in placed):
                placed.append(item)
                break
    return placed


def _spiral() -> Iterator[tuple[float, float]]:
    for step in range(2500):
        radius, angle = math.sqrt(step / 2500) * 0.6, step * math.pi * (3 - math.sqrt(5))
        yield WIDTH * radius * math.cos(angle), HEIGHT * radius * math.sin(angle)


def _is_inside(item: Placed) -> bool:
    return 2 * abs(item.x) + item.width <= WIDTH and 2 * abs(item.y) + item.size + _GAP <= HEIGHT


def _overlap(one: Placed, other: Placed) -> bool:
    return (
        abs(one.y - other.y) < (one.size + other.size) / 2 + _GAP
        and abs(one.x - other.x) < (one.width + other.width) / 2 + 2 * _GAP
    )
