"""Turns what a user typed into FTS5 queries, and answers it with ranked rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import index
from typing import Any
from weakref import WeakKeyDictionary

import apsw

from hancut.analysis.indexing import index_terms
from hancut.analysis.terms import is_term, load_stop_words
from hancut.errors import HancutError
from hancut.kernels.output.positions import find_positions
from hancut.segmenter import Segmenter
from hancut.sqlite.tables import plain_rows, quote

LONGEST_QUERY = 1000  # characters

segmenters: WeakKeyDictionary[apsw.Connection, Segmenter] = WeakKeyDictionary()
"""What each connection gave to `register`."""


def search(
    connection: apsw.Connection,
    table: str,
    text: str,
    *,
    select: str = "rowid, *",
    where: str = "true",
    parameters: Sequence[Any] = (),
    limit: int = 10,
) -> list[Any]:
    """Return the best rows for what a user typed: those with all its words, then those with some.

    `select` and `where` are SQL of your own, and `parameters` fill the `?` in `where`.
    """
    if index(limit) < 1:
        raise HancutError(f"limit must be at least 1, not {limit}")
    source = f"FROM {quote(table)} WHERE {quote(table)} MATCH ?"
    # Without the +, FTS5 would sort every match before the condition and the limit apply.
    best = f"SELECT rowid {source} AND ({where}) ORDER BY +rank LIMIT {limit:d}"
    found: dict[int, str] = {}
    # A row that another connection changes between two of these queries is at worst left out.
    for ranking, marking in _tiers(text, segmenters.get(connection) or Segmenter()):
        for (rowid,) in plain_rows(connection, best, ranking, *parameters):
            if len(found) < limit:
                found.setdefault(rowid, marking)
        if len(found) == limit:
            break
    shown = f"SELECT {select} {source} AND rowid = ?"
    return list(connection.executemany(shown, [(mark, rowid) for rowid, mark in found.items()]))


def _tiers(text: str, segmenter: Segmenter) -> Iterator[tuple[str, str]]:
    """Ever wider queries to rank by, each with one for highlights that leaves out lone characters.

    FTS5 adds up the BM25 of every phrase in a query, so those of the index terms give their ranks.
    """
    stretches = _stretches(text, segmenter)
    words = [word for _, needed in stretches for word in needed]
    terms = index_terms(segmenter, text)
    any_word, any_term = _join("OR", words), _join("OR", [*terms, *words])
    yield f"{_join('AND', words)} AND {any_term}", any_word
    if len(set(words)) > 1:
        yield f"{any_word} AND {any_term}", any_word
    # A name that the rows spell a little differently is still found by its pairs.
    if pairs := [term for term in terms if len(_units(term)) == 2 and term not in words]:
        yield f"{_join('OR', pairs)} AND {any_term}", _join("OR", pairs)


def match_query(text: str, segmenter: Segmenter | None = None, *, any_word: bool = False) -> str:
    """Turn what a user typed into a MATCH query for all of its words, or for any of them.

    Nothing in `text` acts as query syntax. Stop words are not required unless they stand alone.
    """
    operator = "OR" if any_word else "AND"
    clauses = [
        # A row that has the stretch as it was typed ranks higher.
        _phrase(typed) if needed == [typed] else f"({_phrase(typed)} OR {_join(operator, needed)})"
        for typed, needed in _stretches(text, Segmenter() if segmenter is None else segmenter)
    ]
    return f" {operator} ".join(clauses) or '""'


def _stretches(text: str, segmenter: Segmenter) -> list[tuple[str, list[str]]]:
    """The pieces between punctuation and whitespace, each with the words to look for."""
    if isinstance(text, str) and len(text) > LONGEST_QUERY:
        raise HancutError(f"a query has at most {LONGEST_QUERY} characters, not {len(text)}")
    stop_words = load_stop_words("default")
    runs = groupby(segmenter.cut(text), lambda word: bool(_units(word)))
    stretches = [list(words) for is_indexed, words in runs if is_indexed]
    needed = [
        ("".join(words), [word for word in words if is_term(word, stop_words)])
        for words in stretches
    ]
    return [pair for pair in needed if pair[1]] or [(typed, [typed]) for typed, _ in needed]


def _units(text: str) -> Sequence[object]:
    return find_positions(text.encode(errors="replace"), True)


def _join(operator: str, phrases: Iterable[str]) -> str:
    return "(" + (f" {operator} ".join(map(_phrase, dict.fromkeys(phrases))) or '""') + ")"


def _phrase(text: str) -> str:
    """SQLite ends a query at a NUL, and cannot be sent a lone surrogate."""
    return quote(text.encode(errors="replace").decode().replace("\0", " "))
