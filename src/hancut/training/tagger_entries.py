"""Decides from counts which tags each word may have; see kernels/tag/tagger_features.pxd."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.tag.tagger import Layout
from hancut.training.packing import Numbers

Entries = NDArray[np.uint32]

_PLACES = 3
_WELL_ATTESTED = 50
# A model keeps no counts. These stand in for those of a word's first, second and third tag.
_INHERITED_COUNTS = {
    Layout.one: (16, 0, 0),
    Layout.few: (10, 4, 2),
    Layout.many: (10, 4, 2),
    Layout.rare: (1, 0.5, 0),
}


class Counts(NamedTuple):
    """How often each word had each tag. A pair of the two occurs once."""

    words: Numbers
    tags: Numbers
    counts: Numbers


def pack_entries(modes: Numbers | int, *tags: Numbers | int) -> Entries:
    fields = [*tags, modes]
    packed = sum(np.int64(field) << place * Layout.tag_bits for place, field in enumerate(fields))
    return np.asarray(packed, np.uint32)


def modes_of(entries: Entries) -> Numbers:
    return entries >> _PLACES * Layout.tag_bits


def tags_of(entries: Entries, place: int) -> Numbers:
    return entries >> place * Layout.tag_bits & Layout.no_tag


def inherited_counts(entries: Entries) -> Counts:
    """Counts that stand for a model's entries. A word's number is its place in `entries`."""
    tags = np.stack([tags_of(entries, place) for place in range(_PLACES)], axis=1)
    table = np.array([_INHERITED_COUNTS[mode] for mode in range(len(_INHERITED_COUNTS))])
    counts = table[modes_of(entries)] * (tags != Layout.no_tag)
    counts[:, 1:] *= tags[:, 1:] != tags[:, :1]
    words, places = np.nonzero(counts)
    return Counts(words, tags[words, places], counts[words, places])


def choose_entries(
    seen: Counts, earlier: Entries, rare_below: float, least_share: float
) -> Entries:
    """The entry of each word. `earlier` has the one that a base model or a lexicon gave it."""
    totals = np.bincount(seen.words, seen.counts, len(earlier))
    likely = np.flatnonzero(seen.counts > least_share * totals[seen.words])
    likely = likely[np.lexsort((-seen.counts[likely], seen.words[likely]))]
    words = seen.words[likely]
    choices = np.bincount(words, minlength=len(earlier))
    places = np.arange(len(words)) - (np.cumsum(choices) - choices)[words]
    tags = np.full((_PLACES, len(earlier)), Layout.no_tag)
    fits = places < _PLACES
    tags[places[fits], words[fits]] = seen.tags[likely[fits]]

    modes = np.select([choices == 1, choices <= _PLACES], [Layout.one, Layout.few], Layout.many)
    modes[modes_of(earlier) == Layout.many] = Layout.many
    hints = np.where(modes_of(earlier) == Layout.rare, tags_of(earlier, 2), Layout.no_tag)
    known = pack_entries(modes, *np.where(tags == Layout.no_tag, tags[0], tags))
    rare = pack_entries(Layout.rare, tags[0], tags[1], hints)
    # A few uses with many tags say less about a word than its spelling does.
    scattered = (choices > _PLACES) & (totals < _WELL_ATTESTED) & (modes_of(earlier) == Layout.rare)
    return np.where((totals < rare_below) | (choices == 0) | scattered, rare, known)
