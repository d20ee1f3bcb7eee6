"""Finds people, places, organisations, times and quantities."""

from collections.abc import Collection
from functools import cache

from hancut.errors import HancutError
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Entity, Rule, find_entities


def entities(segmenter: Decoder, text: str) -> list[Entity]:
    """Return the entities of `text` in order: the model's labels, and TIME and QUANTITY by rule."""
    return find_entities(segmenter, [text], measures())[0]


def labels_of(segmenter: Decoder) -> list[str]:
    """Every label that `entities` can give."""
    entities(segmenter, "")  # A model without entities says so.
    return list(dict.fromkeys([*segmenter.model.labels, *measures().labels]))


def known_labels(segmenter: Decoder, names: Collection[str]) -> frozenset[str]:
    """The labels that `names` spell in any letter case, or all if there are no names."""
    labels, chosen = labels_of(segmenter), set()
    for name in names:
        alike = [name] if name in labels else [x for x in labels if x.casefold() == name.casefold()]
        if not alike:
            raise HancutError(f"this model has no label {name!r}, only {', '.join(labels)}")
        chosen.update(alike)
    return frozenset(chosen or labels)


@cache
def measures() -> Rule:
    """Compiling the rule would delay those who only cut."""
    from hancut.analysis.measures import MEASURES

    return MEASURES
