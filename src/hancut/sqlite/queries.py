"""Turns what a user typed into FTS5 queries."""

from itertools import groupby
from weakref import WeakKeyDictionary

import apsw

from hancut.analysis.terms import is_term, load_stop_words
from hancut.errors import HancutError
from hancut.kernels.output.positions import find_positions
from hancut.segmenter import Segmenter
from hancut.sqlite.tables import quote

LONGEST_QUERY = 1000  # characters

segmenters: WeakKeyDictionary[apsw.Connection, Segmenter] = WeakKeyDictionary()
"""What each connection gave to `register`."""


def match_query(text: str, segmenter: Segmenter | None = None, *, any_word: bool = False) -> str:
    """Turn what a user typed into a MATCH query for all of its words, or for any of them.

    Nothing in `text` acts as query syntax. Stop words are not required unless they stand alone.
    """
    if isinstance(text, str) and len(text) > LONGEST_QUERY:
        raise HancutError(f"a query has at most {LONGEST_QUERY} characters, not {len(text)}")
    words = (Segmenter() if segmenter is None else segmenter).cut(text)
    stop_words = load_stop_words("default")
    stretches = [list(run) for indexed, run in groupby(words, _is_indexed) if indexed]
    needed = [[word for word in stretch if is_term(word, stop_words)] for stretch in stretches]
    joiner = " OR " if any_word else " AND "
    clauses = []
    for stretch, terms in zip(stretches, needed, strict=True):
        if terms or not any(needed):
            # A row that has the stretch as it was typed ranks higher.
            choices = [_phrase("".join(stretch)), joiner.join(map(_phrase, terms))]
            clauses.append(f"({' OR '.join(filter(None, dict.fromkeys(choices)))})")
    return joiner.join(clauses) or '""'


def _is_indexed(word: str) -> bool:
    return bool(find_positions(word.encode(errors="replace"), True))


def _phrase(text: str) -> str:
    """SQLite ends a query at a NUL, and cannot be sent a lone surrogate."""
    return quote(text.encode(errors="replace").decode().replace("\0", " "))
