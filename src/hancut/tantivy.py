"""Queries for a tantivy field that holds index terms."""

from hancut.analysis.indexing import index_terms
from hancut.segmenter import Segmenter

try:
    from tantivy import Occur, Query, Schema
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.tantivy needs tantivy: pip install tantivy") from error


def query(schema: Schema, field: str, text: str, segmenter: Segmenter | None = None) -> Query:
    """A query for any of the index terms of `text`. Nothing in `text` acts as query syntax."""
    terms = index_terms(Segmenter() if segmenter is None else segmenter, text)
    return Query.boolean_query(
        [(Occur.Should, Query.term_query(schema, field, term, "freq")) for term in terms]
    )
