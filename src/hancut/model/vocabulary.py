"""Reads the words that a model knows back out of its tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hancut.errors import ModelError
from hancut.kernels.cut.features import Layout

NODE = np.dtype([("parent", "u4"), ("entry", "u4"), ("label", "u2"), ("children", "u2")])
NO_PARENT = 0xFFFFFFFF
KIND_MASK = (1 << Layout.kind_bits) - 1


def read_trie(tables: Mapping[str, memoryview]) -> tuple[NDArray[Any], list[NDArray[np.intp]]]:
    """The packed trie's nodes, and the places of its strings of length 2, 3 and so on."""
    nodes = np.frombuffer(tables["nodes"], NODE)
    symbols = len(tables["shapes"])
    if (nodes["label"] >= symbols).any():
        raise ModelError("the model's trie has a symbol out of range")
    waiting = symbols + np.flatnonzero(nodes["parent"][symbols:] < len(nodes))
    reached = np.arange(len(nodes)) < symbols
    levels = []
    for _ in range(Layout.longest_match - 1):
        here = reached[nodes["parent"][waiting]]
        levels.append(waiting[here])
        reached[waiting[here]] = True
        waiting = waiting[~here]
    return nodes, levels


def list_words(tables: Mapping[str, memoryview]) -> list[str]:
    nodes, levels = read_trie(tables)
    spellings = np.asarray(tables["spellings"])
    others = np.asarray(tables["other_words"])
    if (others >= len(spellings)).any():
        raise ModelError("the model's vocabulary has a symbol out of range")
    pieces = [others]
    strings = np.zeros((len(nodes), Layout.longest_match + 1), np.uint16)
    strings[: len(spellings), 0] = np.arange(len(spellings))
    for length, level in enumerate(levels, start=2):
        strings[level] = strings[nodes["parent"][level]]
        strings[level, length - 1] = nodes["label"][level]
        words = level[nodes["entry"][level] & KIND_MASK != 0]
        # The symbol after each word is 0, which is spelled as a space.
        pieces.append(strings[words, : length + 1].ravel())
    return str(spellings[np.concatenate(pieces)].data, "utf-32-le", "surrogatepass").split()
