"""The tables of a model's word tagger."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from hancut.errors import ModelError
from hancut.kernels.tag.tagger import Layout, WordTagger
from hancut.model.container import expand, typed


class TaggerTables(NamedTuple):
    """kernels/tag/tagger_features.pxd says what they mean."""

    identities: memoryview
    entries: memoryview
    fallbacks: memoryview
    weights: memoryview

    @classmethod
    def read(cls, tables: Mapping[str, memoryview]) -> "TaggerTables":
        identities = typed(tables, "tagger.identities", "I")
        if len(identities) > Layout.most_words:
            raise ModelError("its tagger has too many words")
        entries = expand(tables, "tagger.entries", identities.nbytes)
        if len(entries) != identities.nbytes:
            raise ModelError("its tagger's tables have the wrong sizes")
        weights = expand(tables, "tagger.weights", Layout.most_rows + Layout.row_room)
        fallbacks = typed(tables, "tagger.fallbacks", "I")
        return cls(identities, entries.cast("I"), fallbacks, weights.cast("b"))

    def open(self, tag_count: int) -> WordTagger:
        return WordTagger(tag_count, *self)

    def packed(self) -> dict[str, memoryview]:
        return {
            "tagger.identities": self.identities,
            "tagger.entries": memoryview(zlib.compress(self.entries)),
            "tagger.fallbacks": self.fallbacks,
            "tagger.weights": memoryview(zlib.compress(self.weights, 1)),
        }
