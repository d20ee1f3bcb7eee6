"""Queries for a PostgreSQL column that holds `array_to_tsvector` of index terms."""

from hancut.analysis.indexing import index_terms
from hancut.segmenter import Segmenter


def tsquery(text: str, segmenter: Segmenter | None = None) -> str:
    """A value to bind as `%s::tsquery`, for any of the index terms of `text`.

    Nothing in `text` acts as query syntax. A cast, unlike `to_tsquery`, leaves the terms as given.
    """
    terms = dict.fromkeys(index_terms(Segmenter() if segmenter is None else segmenter, text))
    return " | ".join("'" + term.replace("\\", "\\\\").replace("'", "''") + "'" for term in terms)
