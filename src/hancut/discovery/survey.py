"""The second pass: exact counts, and the evidence for each of a fixed list of strings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from hancut.discovery.reading import Reading
from hancut.kernels.lexicon.occurrences import Occurrences

Measures = NDArray[np.float64]
Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]

_SHORT_TEXT = 20_000  # characters; in fewer, a few chance occurrences would look like a habit


@dataclass(frozen=True)
class Evidence:
    """Each array has an item a string. Measures lie between 0 and 1."""

    strings: list[str]
    lengths: Counts
    counts: Counts
    whole: Counts
    """The occurrences that the model gives as one fine word."""
    split: Counts
    """Those that it gives as several."""
    inside: Counts
    """Those that it takes for part of a longer fine word."""
    units: Counts
    """Those that are one word of the segmenter's own size, fine or coarse."""
    names: Counts
    """Those that are an entity, with a column for each of the model's labels."""
    openings: Counts
    """Likewise, those that only start with an entity."""
    nested: Counts
    """Those that are some of the words of a longer entity."""
    straddling: Counts
    """Those that lie partly in an entity that goes on outside them."""
    counted: Counts
    """Those that follow a number."""
    bare: Counts
    """Those with no Han character on either side."""
    overrides: Counts
    """Those where, as a word, it would undo the user's own word, split or pattern."""
    example: Counts
    """The place of the clearest."""
    apart: Measures
    """The model's mean probability of a cut at both ends."""
    joined: Measures
    """Its mean probability of no cut at the weakest place inside."""
    cohesion: Measures
    """However the string is halved, one half has this share of its occurrences in it."""
    variety_before: Measures
    """The share of occurrences that do not follow the commonest neighbouring character."""
    variety_after: Measures
    loose_edge: Measures
    """The share of the text that is the first, or the last, character as a word of its own."""
    density: Measures
    """Occurrences for each character of the text."""

    @cached_property
    def variety(self) -> Measures:
        return np.minimum(self.variety_before, self.variety_after)

    @cached_property
    def crossed(self) -> Counts:
        """The occurrences that the model cuts across."""
        return self.counts - self.whole - self.split - self.inside

    @cached_property
    def free(self) -> Counts:
        """Those that it takes for no part of a longer word or entity."""
        return self.counts - self.inside - self.nested

    @cached_property
    def named(self) -> Counts:
        """Those that are an entity of any label."""
        return np.array(self.names.sum(axis=1))


def survey(reading: Reading, strings: list[str], label_count: int) -> Evidence:
    """Each of the folded `strings` occurs in the reading."""
    occurrences = Occurrences(strings, label_count)
    for block in reading:
        occurrences.add(block)
    totals = occurrences.totals()
    counts, characters = totals["counts"], max(occurrences.length, _SHORT_TEXT)
    return Evidence(
        strings=strings,
        lengths=np.fromiter(map(len, strings), np.int64, len(strings)),
        apart=totals.pop("apart") / counts,
        joined=totals.pop("joined") / counts,
        # One occurrence shows nothing: any string's halves, and any neighbour, manage that.
        cohesion=(counts - 1) / totals.pop("rarer_half"),
        variety_before=1 - (totals.pop("commonest_before") - 1) / counts,
        variety_after=1 - (totals.pop("commonest_after") - 1) / counts,
        loose_edge=totals.pop("loose_edge") / characters,
        density=counts / characters,
        **{name: sums.astype(np.int64) for name, sums in totals.items()},
    )
