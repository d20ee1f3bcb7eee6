"""Maps the default tags to those of Universal Dependencies."""

import unicodedata
from collections.abc import Iterable
from typing import Protocol

from hancut.errors import HancutError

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


class _Tagged(Protocol):
    @property
    def tags(self) -> tuple[str, ...]: ...


def to_universal(model: _Tagged, pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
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
