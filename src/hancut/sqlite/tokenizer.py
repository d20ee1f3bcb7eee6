"""The FTS5 tokenizer. A token is a unit: a Han character, a Latin word, a number or a symbol.

A word is then a phrase of units, so the index holds nothing that a segmenter decided.
"""

import re
from contextlib import suppress
from typing import Any

import apsw

from hancut.errors import HancutError
from hancut.kernels.output.positions import find_positions
from hancut.segmenter import Segmenter
from hancut.sqlite.queries import segmenters
from hancut.sqlite.spellings import Position, outdated_query
from hancut.sqlite.tables import STAMP, Table, find_tables, probe


def register(
    connection: apsw.Connection, segmenter: Segmenter | None = None, *, name: str = "hancut"
) -> None:
    """Let the connection's FTS5 tables use `tokenize = 'hancut'`, and bring them up to date.

    The segmenter only cuts the questions given to `search`, so it may change at any time.
    """
    if not isinstance(connection, apsw.Connection):
        raise TypeError("expected an apsw.Connection: Python's sqlite3 cannot register tokenizers")
    if not isinstance(segmenter, Segmenter | None):
        raise TypeError(f"expected a Segmenter, not {type(segmenter).__name__}")
    named = re.compile(rf"\btokenize\s*=[^,]*\b{re.escape(name)}\b", re.IGNORECASE)

    def create(connection: apsw.Connection, arguments: list[str]) -> "apsw.Tokenizer":
        if arguments:
            raise HancutError(f"the {name} tokenizer takes no arguments: give register a Segmenter")
        for table in find_tables(connection, name):
            if table.is_being_created and table.lacks_positions and named.search(table.sql):
                raise HancutError(
                    f"the {name} tokenizer needs detail=full, which is the default: a Chinese word"
                    " is found as a phrase, and detail=column and detail=none cannot find phrases"
                )
        return _TableTokenizer(connection, name)

    connection.register_fts5_tokenizer(name, create)
    if segmenter is not None:
        segmenters[connection] = segmenter
    with suppress(apsw.BusyError, apsw.LockedError):  # A table is checked again when it is used.
        for table in list(find_tables(connection, name)):
            if table.tokenizers(connection):
                table.rebuild(connection)


class _TableTokenizer:
    """Serves one table on one connection, and writes to it only while its tokens are today's."""

    def __init__(self, connection: apsw.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._tables: list[Table] | None = None
        self._state: list[Any] | None = None
        self._is_outdated = False

    def __call__(self, utf8: bytes, flags: int, locale: str | None) -> list[Position]:
        if asked := probe.get():
            asked.seen.append(self)
            return [(0, len(utf8), asked.token)]
        if flags & apsw.FTS5_TOKENIZE_QUERY:
            return outdated_query(utf8) if self._outdated_table() else find_positions(utf8, True)
        positions = find_positions(utf8, False)
        if flags & apsw.FTS5_TOKENIZE_DOCUMENT:
            if table := self._outdated_table():
                raise HancutError(
                    f"another version of hancut indexed the table {table.name}, and writing to it"
                    f" would corrupt it: {table.remedy}"
                )
            if positions:
                positions[0] = (*positions[0], STAMP)
        return positions

    def _outdated_table(self) -> Table | None:
        connection = self._connection
        if self._tables is None:
            tables = find_tables(connection, self._name)
            self._tables = [table for table in tables if self in table.tokenizers(connection)]
        if not self._tables:  # It was asked for by itself, through `fts5_tokenizer`.
            return None
        table = self._tables[0]
        if (state := table.state(connection)) != self._state:
            self._is_outdated = table.is_outdated(connection)
            self._state = state
        return table if self._is_outdated else None
