"""The first pass: which strings could be words."""

from hancut.discovery.reading import Reading
from hancut.kernels.lexicon.tally import Tally

MOST_TALLIED = 900_000
MOST_CANDIDATES = 200_000


def nominate(reading: Reading) -> list[str]:
    """The repeated strings of Han characters that the model does not rule out, folded."""
    tally = Tally()
    for block in reading:
        tally.add(block)
        if len(tally) > MOST_TALLIED:
            tally = Tally(tally.commonest(MOST_TALLIED // 3))
    return [string for string, _ in tally.commonest(MOST_CANDIDATES)]
