"""Reads an index that hancut 0.1 made, for as long as it cannot be rebuilt.

Its positions are today's, but each holds the words that cover it, spelled as far as that unit:

    北    京            大             学
    北…   北京… 北京    北京大… 大…    北京大学 大学

So a query offers, at each position, every spelling that could stand there.
"""

import unicodedata
from itertools import pairwise

from hancut.kernels.output.positions import find_positions
from hancut.tokenizer import normalize

Position = tuple[int, int, *tuple[str, ...]]
"""A unit's start and end in bytes, and its tokens."""

_UNFINISHED = "…"
_LONGEST_SPELLING = 8  # units; a longer word is spelled by its last ones
_LEFT_OUT = dict.fromkeys(map(ord, "#\ufe0e\ufe0f"))


def outdated_query(utf8: bytes) -> list[Position]:
    positions = find_positions(utf8, True)
    typed = [utf8[start:end].decode() for start, end, *_ in positions]
    units = [normalize(unit).translate(_LEFT_OUT) for unit in typed]
    # A space parts two runs, so that 3.14 is not spelled as 314 is.
    gaps = ["", *(" " * (_is_run(a) and _is_run(b)) for a, b in pairwise(typed))]
    spellings: list[str] = []
    for index, (start, end, *tokens) in enumerate(positions):
        longer = [spelling + gaps[index] + units[index] for spelling in spellings]
        spellings = [units[index], *longer][:_LONGEST_SPELLING]
        unfinished = [s + _UNFINISHED for s in spellings] if index + 1 < len(units) else []
        positions[index] = (start, end, *dict.fromkeys([*tokens, *spellings, *unfinished]))
    return positions


def _is_run(unit: str) -> bool:
    first = unit[0]
    return first.isdecimal() or (first.isalpha() and unicodedata.east_asian_width(first) != "W")
