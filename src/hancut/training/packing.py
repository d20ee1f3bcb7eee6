"""Lays a trie out as the kernels read it; kernels/lexicon/lexicon.pxd describes the result."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.lexicon import packing
from hancut.kernels.lexicon.lexicon import Layout
from hancut.model.vocabulary import NODE

Numbers = NDArray[Any]


class PackedTrie(NamedTuple):
    roots: memoryview
    nodes: Numbers
    strings: Numbers
    """The numbers of the strings that the model scores or lists."""
    places: Numbers
    """Their nodes."""

    def fill(self, kinds: Numbers, weights: Numbers | None = None) -> None:
        """Both go by the strings' numbers."""
        self.nodes["link"][self.places] |= kinds[self.strings]
        if weights is not None:
            self.nodes["weights"][self.places] = weights[self.strings]

    def overflow(self, weights: Numbers) -> Numbers:
        """Mark the strings that have some of these weights, and lay those out by node."""
        spread = self.by_node(weights)
        self.nodes["link"][spread.any(axis=1)] |= Layout.overflows
        return spread.ravel()

    def by_node(self, values: Numbers) -> Numbers:
        spread = np.zeros((len(self.nodes), *values.shape[1:]), values.dtype)
        spread[self.places] = values[self.strings]
        return spread

    def tables(self) -> dict[str, memoryview]:
        return {"roots": self.roots, "nodes": self.nodes.view(np.uint8).data}


def pack_trie(parents: Numbers, labels: Numbers, wanted: Numbers, symbols: int) -> PackedTrie:
    """Keep the `wanted` strings, and their prefixes."""
    kept = wanted.copy()
    for _ in range(Layout.longest_match - 1):
        kept[parents[kept]] = True
    parents = np.where(kept, parents, np.uint32(packing.LEFT_OUT))
    roots, memory, all_places = packing.pack_trie(parents, labels, symbols)
    nodes, strings = np.frombuffer(memory, NODE), symbols + np.flatnonzero(wanted[symbols:])
    places = np.asarray(all_places)[strings]
    nodes["link"][places] |= Layout.weighted
    return PackedTrie(roots, nodes, strings, places)
