"""Which words are worth scoring as parts of names. kernels/tag/namer.pxd says how gates work."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.tag.namer import Layout
from hancut.training.packing import Numbers

Gates = NDArray[np.uint8]


class Shares(NamedTuple):
    """How often a word must be in a name to be allowed in one, and to start a search for one."""

    inner: float
    trigger: float


def open_gates(common: int) -> Gates:
    return np.full(Layout.uses + common, Layout.trigger, np.uint8)


def counted_gates(groups: Numbers, is_named: Numbers, common: int, shares: Shares) -> Gates:
    """`groups` has each word's place among the gates. Only a frequent word can be ruled out."""
    size = Layout.uses + common
    named, total = np.bincount(groups, is_named, size), np.bincount(groups, minlength=size)
    is_inner, is_trigger = named + 1 > shares.inner * total, named >= shares.trigger * total
    return np.where(is_trigger, Layout.trigger, is_inner).astype(np.uint8)


def widened(gates: Gates, common: Sequence[str], named: set[str]) -> tuple[Gates, list[str]]:
    """The gates and common words of a model that has gone on to learn names with these words."""
    words = [*common, *sorted(named.difference(common))][: Layout.most_common_words]
    wider = open_gates(len(words))
    wider[: len(gates)] = gates
    wider[Layout.uses :][[word in named for word in words]] = Layout.trigger
    return wider, words
