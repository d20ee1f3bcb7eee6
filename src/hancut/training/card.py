"""Joins trained tables and their card into a Model."""

from collections.abc import Sequence
from typing import Any

from hancut.model import Model, container
from hancut.training.counted import POINTS_PER_NAT
from hancut.training.symbols import Tables


def assemble(tables: Tables, **fields: Any) -> Model:
    card = {"method": "", "tags": [], "sources": [], "settings": {}, "scores": {}} | fields
    return Model(container.pack(card, tables))


def counted_model(
    tables: Tables, tags: Sequence[str], alpha: float, sources: list[dict[str, Any]]
) -> Model:
    return assemble(
        tables,
        method="hmm",
        tags=list(tags),
        sources=sources,
        settings={"alpha": alpha},
        points_per_nat=float(POINTS_PER_NAT),
        user_word_bonus=5 * POINTS_PER_NAT,
    )
