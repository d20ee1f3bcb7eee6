"""The tables with which a model finds names and joins coarse words."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from hancut.errors import ModelError
from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.kernels.lexicon.index import Index
from hancut.kernels.tag.namer import Layout, Namer, Rows
from hancut.model.container import expand, typed

_MOST_BYTES = 1 << 30  # Sixty labels make the default model's rows sixteen times as wide.
# Hashes do not compress, so they alone are stored as they are.
_KEYS = ("identities", "word_keys", "pair_keys")
_ITEM_TYPES = {"word_weights": "b", "pair_weights": "b", "common": "B", "gates": "B"}


class NamerTables(NamedTuple):
    """kernels/tag/name_features.pxd says what they mean."""

    identities: memoryview
    hints: memoryview
    word_keys: memoryview
    word_rows: memoryview
    word_weights: memoryview
    pair_keys: memoryview
    pair_rows: memoryview
    pair_weights: memoryview
    common: memoryview
    """The commonest words in UTF-8, each followed by a line feed."""
    gates: memoryview

    @classmethod
    def read(cls, tables: Mapping[str, memoryview]) -> "NamerTables":
        def table(field: str) -> memoryview:
            if field in _KEYS:
                return typed(tables, f"namer.{field}", "I")
            expanded = expand(tables, f"namer.{field}", _MOST_BYTES)
            if field not in _ITEM_TYPES and len(expanded) % 4:
                raise ModelError(f"its table 'namer.{field}' has the wrong size")
            items: memoryview = expanded.cast(_ITEM_TYPES.get(field, "I"))  # type: ignore[call-overload]
            return items

        return cls(*map(table, cls._fields))

    def open(self, alphabet: Alphabet, label_count: int) -> Namer:
        lanes = Layout.lanes(label_count)
        return Namer(
            alphabet,
            label_count,
            Index(self.identities, self.hints),
            Rows(self.word_keys, self.word_rows, self.word_weights, Layout.word_span * lanes),
            Rows(self.pair_keys, self.pair_rows, self.pair_weights, Layout.pair_span * lanes),
            str(self.common, "utf-8", "replace"),
            self.gates,
        )

    def packed(self) -> dict[str, memoryview]:
        return {
            f"namer.{field}": table if field in _KEYS else memoryview(zlib.compress(table, 3))
            for field, table in self._asdict().items()
        }


def common_words(tables: Mapping[str, memoryview]) -> list[str]:
    """Commonest first; none if the model has no entities."""
    if "namer.common" not in tables:
        return []
    return str(expand(tables, "namer.common", _MOST_BYTES), "utf-8", "replace").split()
