"""Opens a model's word tagger, and maps the default tags to those of Universal Dependencies."""

import unicodedata
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from hancut.errors import HancutError, ModelError
from hancut.kernels.tagger import Layout, WordTagger

if TYPE_CHECKING:
    from hancut.model import Model

# The tags of jieba and People's Daily that each Universal Dependencies tag stands for.
_TAGS_BY_UNIVERSAL = {
    "ADJ": "a ag b bg z",
    "ADP": "f p",
    "ADV": "ad d df dg vd zg",
    "AUX": "ug ul uz",
    "CCONJ": "c",
    "DET": "",
    "INTJ": "e o",
    "NOUN": "an j n ng q s t tg vn",
    "NUM": "m mg mq",
    "PART": "h k u ud uj uv y yg",
    "PRON": "r rg rr rz",
    "PROPN": "nr nrfg nrt ns nt nw nz",
    "PUNCT": "w x",
    "SCONJ": "",
    "SYM": "",
    "VERB": "i l v vg vi vq",
    "X": "eng g nx",
}
UNIVERSAL_TAGS = {
    spelling: universal
    for universal, tags in _TAGS_BY_UNIVERSAL.items()
    for spelling in [universal, *tags.split(), *tags.title().split()]
}
"""People's Daily writes some tags with a capital, as in Ng. A universal tag maps to itself."""
_BY_UNICODE_CATEGORY = {"P": "PUNCT", "S": "SYM"}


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


def to_universal(model: "Model", pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Give the (word, tag) pairs that `model` made their Universal Dependencies tags."""
    if not all(map(UNIVERSAL_TAGS.__contains__, model.tags)):
        unknown = [tag for tag in model.tags if tag not in UNIVERSAL_TAGS]
        raise HancutError(
            "universal tags need a model with the tags of jieba or People's Daily, and this one "
            f"has others, such as {', '.join(unknown[:5])}"
        )
    return [
        (word, _sign_tag(word) if tag in ("w", "x") else UNIVERSAL_TAGS.get(tag, "X"))
        for word, tag in pairs
    ]


def _sign_tag(word: str) -> str:
    """One tag covers punctuation, symbols and whitespace, which Universal Dependencies divides."""
    return _BY_UNICODE_CATEGORY.get(unicodedata.category(word[0])[0], "X")
