"""Cutting, tagging and index terms as DuckDB functions."""

from collections.abc import Callable
from typing import Any

from hancut.segmenter import Segmenter

try:
    import duckdb
    import duckdb.func

    from hancut.bulk.arrow import cut_arrow, index_terms_arrow, tag_arrow
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "hancut.duckdb needs DuckDB and pyarrow: pip install duckdb 'hancut[arrow]'"
    ) from error

_FUNCTIONS: dict[str, tuple[Callable[..., Any], str]] = {
    "cut": (cut_arrow, "VARCHAR[]"),
    "tag": (tag_arrow, "STRUCT(word VARCHAR, tag VARCHAR)[]"),
    "index_terms": (index_terms_arrow, "VARCHAR[]"),
}


def register(
    connection: duckdb.DuckDBPyConnection,
    segmenter: Segmenter | None = None,
    *,
    prefix: str = "hancut_",
) -> None:
    """Give the connection `hancut_cut`, `hancut_tag` and `hancut_index_terms`. Nulls stay null."""
    segmenter = Segmenter() if segmenter is None else segmenter
    for name, (analyse, result) in _FUNCTIONS.items():
        connection.create_function(
            prefix + name,
            _of_one_column(analyse, segmenter),
            [duckdb.sqltype("VARCHAR")],
            duckdb.sqltype(result),
            type=duckdb.func.ARROW,
        )


def _of_one_column(analyse: Callable[..., Any], segmenter: Segmenter) -> Callable[[Any], Any]:
    """DuckDB counts a function's parameters, optional ones too, and has threads of its own."""
    return lambda column: analyse(segmenter, column, threads=1)
