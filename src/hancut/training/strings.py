"""The strings that a model recognises, collected in a trie and then packed for the kernels."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.lexicon.lexicon import Layout
from hancut.kernels.lexicon.trie import Trie
from hancut.model.container import typed
from hancut.model.vocabulary import levels, nodes_of
from hancut.training.packing import Numbers, PackedTrie, pack_trie
from hancut.training.symbols import ANY_LETTER, Symbols
from hancut.training.text import Words


def _spell_out(encoded: NDArray[np.uint16], words: Words, chosen: NDArray[np.bool_]) -> set[bytes]:
    """The distinct chosen words, as the bytes of their symbols followed by a 0."""
    singles = np.unique(encoded[words.starts[chosen & (words.lengths == 1)]])
    longer = chosen & (words.lengths > 1)
    spans = zip(words.starts[longer], words.ends[longer], strict=True)
    strings = [*singles[:, None], *(encoded[start:end] for start, end in spans)]
    return {string.tobytes() + bytes(2) for string in strings if string.all()}


class Strings:
    """Numbers strings of symbols as they are added. A single symbol's number is the symbol."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self._trie = Trie()
        self._other_words: set[bytes] = set()
        # Labels that no symbol has, so that only symbol 0 shares the root's number.
        self._extend(np.zeros(len(symbols) - 1), np.arange(1, len(symbols)) + len(symbols))

    def __len__(self) -> int:
        return self._trie.size

    def _extend(self, parents: Numbers, labels: Numbers) -> NDArray[np.uint32]:
        children = np.empty(len(parents), np.uint32)
        self._trie.add_edges(parents.astype(np.uint32), labels.astype(np.uint32), children)
        return children

    def add_pairs(self, text: str, bounds: Numbers) -> None:
        """Add every two adjacent symbols, with symbol 0 around each sentence."""
        spaced = np.insert(self.symbols.encode(text), bounds, 0)
        self._extend(spaced[:-1], spaced[1:])

    def add_words(self, words: Words, chosen: NDArray[np.bool_]) -> NDArray[np.uint32]:
        """Return each word's number: 0 if it is not chosen, or does not suit the trie."""
        fits = chosen & (words.lengths > 1) & (words.lengths <= Layout.longest_match)
        encoded = self.symbols.encode(words.text)
        # These would match inside every Latin word, which costs time and tells nothing.
        first = words.starts[fits]
        fits[fits] = (encoded[first] != ANY_LETTER) | (encoded[first + 1] != ANY_LETTER)
        self._other_words |= _spell_out(encoded, words, chosen & ~fits)
        numbers = np.zeros(len(fits), np.uint32)
        growing = np.flatnonzero(fits)
        numbers[growing] = encoded[words.starts[growing]]
        for offset in range(1, Layout.longest_match):
            growing = growing[words.lengths[growing] > offset]
            labels = encoded[words.starts[growing] + offset]
            numbers[growing] = self._extend(numbers[growing], labels)
        return numbers

    def add_model(self, tables: Mapping[str, memoryview]) -> tuple[Numbers, Numbers]:
        """Add a model's strings, and return their numbers and their nodes in that model."""
        labels = nodes_of(tables)["label"]
        numbers: Numbers = np.arange(len(tables["shapes"]))
        found = []
        for places, parents in levels(tables):
            numbers = self._extend(numbers[parents], labels[places])
            found.append((numbers, places))
        others = np.asarray(typed(tables, "other_words", "H"))
        words = np.split(others, np.flatnonzero(others == 0) + 1)[:-1]
        self._other_words |= {word.tobytes() for word in words}
        numbers, places = map(np.concatenate, zip(*found, strict=True))
        return numbers, places

    def _edges(self) -> Numbers:
        return np.frombuffer(self._trie.edges(), np.uint32).reshape(-1, 2).T.copy()

    def pack(self, wanted: NDArray[np.bool_]) -> PackedTrie:
        parents, labels = self._edges()
        return pack_trie(parents, labels, wanted, len(self.symbols))

    def tables(self, trie: PackedTrie) -> dict[str, memoryview]:
        others = np.frombuffer(b"".join(sorted(self._other_words)), np.uint16)
        return self.symbols.tables() | trie.tables() | {"other_words": others.data}
