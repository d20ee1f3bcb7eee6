"""Lays a trie out as the kernels read it; kernels/packing.pxd describes the result."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError
from hancut.kernels.cut.features import Layout
from hancut.kernels.lexicon.packing import find_buckets, find_pilots, hash_strings
from hancut.model.vocabulary import NO_PARENT, NODE

Numbers = NDArray[Any]

_STRINGS_A_BUCKET = 3
_SLOTS_A_STRING = (1.04, 1.2, 2)  # tried in turn; the first almost always fits


class PackedTrie(NamedTuple):
    nodes: Numbers
    pilots: NDArray[np.uint16]
    places: Numbers
    """Where each string of the source went; 0 if it was left out."""

    def tables(self) -> dict[str, memoryview]:
        return {"nodes": self.nodes.view(np.uint32).data, "pilots": self.pilots.data}


def pack_trie(parents: Numbers, labels: Numbers, entries: Numbers, symbols: int) -> PackedTrie:
    """Keep the strings that have an entry, and their prefixes."""
    kept = entries != 0
    for _ in range(Layout.longest_match - 1):
        kept[parents[kept]] = True
    strings = symbols + np.flatnonzero(kept[symbols:])
    hashes = np.empty(len(parents), np.uint64)
    hash_strings(parents, labels, symbols, hashes)
    slots, pilots, found = _place(hashes[strings])

    places = np.zeros(len(parents), np.int64)
    places[:symbols] = np.arange(symbols)
    places[strings] = found = symbols + found
    nodes = np.zeros(symbols + slots, NODE)
    nodes["parent"] = NO_PARENT
    nodes["parent"][found] = above = places[parents[strings]]
    nodes["entry"][found] = entries[strings]
    nodes["label"][found] = labels[strings]
    np.bitwise_or.at(nodes["children"], above, 1 << nodes["label"][found] % 16)
    return PackedTrie(nodes, pilots, places)


def _place(hashes: NDArray[np.uint64]) -> tuple[int, NDArray[np.uint16], Numbers]:
    """The number of slots, each bucket's pilot and each hash's slot."""
    bucket_count = len(hashes) // _STRINGS_A_BUCKET + 1
    buckets = np.empty(len(hashes), np.int64)
    find_buckets(hashes, bucket_count, buckets)
    sizes = np.bincount(buckets, minlength=bucket_count)
    order = np.argsort((sizes.max() - sizes[buckets]) * bucket_count + buckets)
    by_size = np.argsort(-sizes, kind="stable")
    bounds = np.append(0, np.cumsum(sizes[by_size]))
    pilots, places = np.empty(bucket_count, np.uint16), np.empty(len(hashes), np.int64)
    for room in _SLOTS_A_STRING:
        slots = int(len(hashes) * room) + 16
        if find_pilots(hashes[order], bounds, slots, pilots, places):
            pilots[by_size], places[order] = pilots.copy(), places.copy()
            return slots, pilots, places
    raise HancutError("two words of the corpus have the same 64-bit hash: reorder or change it")
