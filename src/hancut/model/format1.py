"""Opens a model of format version 1, by turning its tables into today's."""

from collections.abc import Mapping

from hancut.kernels.cut.format1 import convert_tables
from hancut.model.container import Card, typed


def upgrade(card: Card, tables: Mapping[str, memoryview]) -> dict[str, memoryview]:
    scoring = convert_tables(
        typed(tables, "nodes", "I"),
        typed(tables, "weights", "h"),
        len(typed(tables, "shapes", "B")),
        card["method"] == "hmm",
    )
    kept = {name: table for name, table in tables.items() if name not in ("weights", "pilots")}
    return kept | {name: table.toreadonly() for name, table in scoring.items()}
