"""Opens a model's word tagger."""

import zlib
from typing import TYPE_CHECKING, NamedTuple

from hancut.errors import HancutError, ModelError
from hancut.kernels.tag.tagger import Layout, WordTagger

if TYPE_CHECKING:
    from hancut.model.model import Model


class TaggerTables(NamedTuple):
    """A tagger's tables, expanded. kernels/tagger_features.pxd says what they mean."""

    identities: memoryview
    entries: memoryview
    fallbacks: memoryview
    weights: bytes

    @classmethod
    def read(cls, model: "Model") -> "TaggerTables":
        identities = model.table("tagger.identities", "I")
        if len(identities) > Layout.most_words:
            raise ModelError("its tagger has too many words")
        entries = _expand(model, "tagger.entries", identities.nbytes)
        if len(entries) != identities.nbytes:
            raise ModelError("its tagger's tables have the wrong sizes")
        return cls(
            identities,
            memoryview(entries).cast("I"),
            model.table("tagger.fallbacks", "I"),
            _expand(model, "tagger.weights", Layout.most_rows + Layout.row_room),
        )

    def packed(self) -> dict[str, memoryview]:
        """The tables of the file, which is read whole even by those who only cut."""
        return {
            "tagger.identities": self.identities,
            "tagger.entries": memoryview(zlib.compress(self.entries)),
            "tagger.fallbacks": self.fallbacks,
            "tagger.weights": memoryview(zlib.compress(self.weights, 1)),
        }


def _expand(model: "Model", name: str, most_bytes: int) -> bytes:
    stream = zlib.decompressobj()
    try:
        expanded = stream.decompress(model.table(name, "B"), most_bytes + 1)
    except zlib.error as error:
        raise ModelError(f"its table {name!r} is damaged ({error})") from error
    if not stream.eof or stream.unused_data:
        raise ModelError(f"its table {name!r} has the wrong size")
    return expanded


def open_tagger(model: "Model") -> WordTagger:
    """Check and expand the tables of a model that tags words after they are cut."""
    if not model.tags:
        raise HancutError("this model has no tags: train one with --pos (pos=True)")
    try:
        return WordTagger(model.scorer.alphabet, len(model.tags), *TaggerTables.read(model))
    except ModelError as error:
        raise ModelError(f"cannot tag with this model: {error}") from None
