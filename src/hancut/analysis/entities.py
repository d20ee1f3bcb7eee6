"""Finds people, places, organisations, times and quantities."""

from functools import cache

from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Entity, Rule, find_entities


def entities(segmenter: Decoder, text: str) -> list[Entity]:
    """Return the entities of `text` in order: the model's labels, and TIME and QUANTITY by rule."""
    return find_entities(segmenter, [text], measures())[0]


@cache
def measures() -> Rule:
    """Compiling the rule would delay those who only cut."""
    from hancut.analysis.measures import MEASURES

    return MEASURES
