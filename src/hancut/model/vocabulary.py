"""Reads the strings that a model knows back out of its tables."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hancut.errors import ModelError
from hancut.kernels.lexicon.lexicon import Layout
from hancut.model.container import typed

NODE = np.dtype(
    [("weights", "i1", Layout.own_weights), ("children", "u1"), ("label", "u2"), ("link", "u4")]
)
Places = NDArray[np.int64]


def nodes_of(tables: Mapping[str, memoryview]) -> NDArray[Any]:
    return np.frombuffer(tables["nodes"], NODE)


def kinds_of(nodes: NDArray[Any]) -> NDArray[np.uint8]:
    return np.asarray(nodes["link"] % Layout.kinds, np.uint8)


def levels(tables: Mapping[str, memoryview]) -> Iterator[tuple[Places, Places]]:
    """For the strings of length 2, 3 and so on: their nodes, and their parents.

    A parent is an index into the level before, and at first a symbol.
    """
    nodes, bases = nodes_of(tables), np.asarray(tables["roots"])
    if (nodes["label"] >= len(tables["shapes"])).any():
        raise ModelError("the model's trie has a symbol out of range")
    waiting = np.flatnonzero(nodes["link"])
    wanted = np.maximum(waiting - nodes["label"][waiting], 0)
    for length in range(2, Layout.longest_match + 1):
        owners = np.full(len(nodes), -1)
        owners[bases] = np.arange(len(bases))
        owners[0] = -1
        parents = owners[wanted]
        here = parents >= 0
        yield waiting[here], parents[here] // (Layout.roots if length == 2 else 1)
        bases = nodes["link"][waiting[here]] >> Layout.base_shift
        waiting, wanted = waiting[~here], wanted[~here]


def list_words(tables: Mapping[str, memoryview]) -> list[str]:
    nodes, spellings = nodes_of(tables), np.asarray(tables["spellings"])
    others = np.asarray(typed(tables, "other_words", "H"))
    if (others >= len(spellings)).any():
        raise ModelError("the model's vocabulary has a symbol out of range")
    pieces = [others]
    strings = np.arange(len(spellings), dtype=np.uint16)[:, None]
    for places, parents in levels(tables):
        strings = np.column_stack([strings[parents], nodes["label"][places]])
        # The symbol after each word is 0, which is spelled as a space.
        pieces.append(np.pad(strings[kinds_of(nodes[places]) > 0], [(0, 0), (0, 1)]).ravel())
    return str(spellings[np.concatenate(pieces)].data, "utf-32-le", "surrogatepass").split()
