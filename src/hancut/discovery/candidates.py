"""The first pass: which strings could be words."""

from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from hancut.discovery.blocks import LONGEST_WORD, Block

MOST_TALLIED = 1_500_000
MOST_CANDIDATES = 200_000
_LEAST_APART = 0.25
_LEAST_JOINED = 0.002


def nominate(blocks: Iterable[Block], is_new: Callable[[str], bool]) -> list[str]:
    """The new, repeated strings of Han characters that the model does not rule out."""
    tally: Counter[str] = Counter()
    for block in blocks:
        starts = np.flatnonzero(block.is_han)
        for length in range(2, LONGEST_WORD + 1):
            starts = starts[block.is_han[starts + length - 1]]
            starts = starts[block.cuts[starts + length - 1] < 1 - _LEAST_JOINED]
            likely = starts[block.apart(starts, length) > _LEAST_APART]
            tally.update([block.text[start : start + length] for start in likely.tolist()])
        if len(tally) > MOST_TALLIED:
            tally = _commonest(tally, MOST_TALLIED // 2)
    new = Counter({word: count for word, count in tally.items() if count > 1 and is_new(word)})
    return list(_commonest(new, MOST_CANDIDATES))


def _commonest(tally: Counter[str], most: int) -> Counter[str]:
    counts = np.fromiter(tally.values(), np.int64, len(tally))
    too_few = int(np.sort(counts)[-most - 1]) if len(counts) > most else 1
    return Counter({word: count for word, count in tally.items() if count > too_few})
