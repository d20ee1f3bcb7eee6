"""Finds a connection's FTS5 tables, tells which hold outdated tokens, and rebuilds those.

An index says itself what made it: the first position of every text also holds STAMP. So the record
is committed, rolled back, copied, renamed and dropped together with the tokens that it describes.
"""

import re
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any, NamedTuple

import apsw

from hancut.kernels.output.positions import fingerprint

# No text gives a token with … in it, since punctuation is not indexed.
STAMP = f"…{fingerprint():08x}"

# The rows of an FTS5 table's `_data` that count its tokens, and that list its segments.
_TOTALS, _STRUCTURE = 1, 10
_IS_FTS5 = re.compile(r"CREATE VIRTUAL .*\busing\W+fts5\b", re.IGNORECASE | re.DOTALL)
_IS_CONTENTLESS = re.compile(r"""\bcontent\s*=\s*(''|"")""", re.IGNORECASE)
_LACKS_POSITIONS = re.compile(r"\bdetail\s*=\W*[cn]", re.IGNORECASE)


class Probe(NamedTuple):
    """While one is set, a tokenizer answers every query with `token`, and adds itself to `seen`."""

    token: str
    seen: list[object]


probe: ContextVar[Probe | None] = ContextVar("probe", default=None)


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def plain_rows(connection: apsw.Connection, sql: str, *values: Any) -> list[Any]:
    cursor = apsw.Cursor(connection)
    cursor.row_trace = lambda cursor, row: row  # The connection may have a row factory.
    return cursor.execute(sql, values).fetchall()


class Table(NamedTuple):
    schema: str
    name: str
    sql: str
    shadows: frozenset[str]
    """The endings of the names of the tables that FTS5 keeps it in."""

    def path(self, ending: str = "") -> str:
        return f"{quote(self.schema)}.{quote(self.name + ending)}"

    @property
    def is_being_created(self) -> bool:
        return "_data" not in self.shadows

    @property
    def lacks_positions(self) -> bool:
        return bool(_LACKS_POSITIONS.search(self.sql))

    @property
    def remedy(self) -> str:
        command = f"run INSERT INTO {self.path()}({quote(self.name)}) VALUES"
        if _IS_CONTENTLESS.search(self.sql):
            return f"as it holds no text, {command} ('delete-all') and insert its rows again"
        return f"{command} ('rebuild')"

    def tokenizers(self, connection: apsw.Connection) -> list[object]:
        """Those of ours that serve this table. FTS5 does not tell a tokenizer whose it is."""
        seen: list[object] = []
        try:
            self._holds(connection, Probe(STAMP, seen), rowid=0)
        except apsw.SQLError as error:
            if "tokenizer" not in str(error):  # A table may need one that this connection lacks.
                raise
        return seen

    def state(self, connection: apsw.Connection) -> list[Any]:
        """Something cheap to read that differs after a rebuild, a rollback or another's write."""
        # A rebuild may give the same totals and segments, but not the same last page.
        data = self.path("_data")
        sql = (
            f"SELECT block FROM {data} WHERE id <= {_STRUCTURE}"
            f" UNION ALL SELECT block FROM {data} WHERE id = (SELECT max(id) FROM {data})"
        )
        return plain_rows(connection, sql)

    def is_outdated(self, connection: apsw.Connection) -> bool:
        stamp = Probe(STAMP, [])
        if "_docsize" not in self.shadows:
            return not self._holds(connection, stamp) and self._holds(connection, Probe("", []))
        # The last row, because an older hancut may have added to a table that was up to date.
        sql = f"SELECT max(id) FROM {self.path('_docsize')} WHERE sz != zeroblob(length(sz))"
        ((last,),) = plain_rows(connection, sql)
        return last is not None and not self._holds(connection, stamp, last)

    def rebuild(self, connection: apsw.Connection) -> None:
        """Rebuild the index if that can be done now, and gives one of the same rows."""
        if _IS_CONTENTLESS.search(self.sql) or connection.in_transaction:
            return
        if not self.is_outdated(connection):
            return
        try:
            plain_rows(connection, "BEGIN IMMEDIATE")  # Another connection may get there first.
            if self.is_outdated(connection) and self._rebuilds_alike(connection):
                plain_rows(connection, "COMMIT")
        except (apsw.BusyError, apsw.LockedError, apsw.ReadOnlyError, apsw.SQLError):
            pass  # It stays readable, and a write is refused with the remedy.
        finally:
            if connection.in_transaction:
                plain_rows(connection, "ROLLBACK")

    def _rebuilds_alike(self, connection: apsw.Connection) -> bool:
        """An index of external content may hold only some of its rows, or other text than it."""
        totals = f"SELECT block FROM {self.path('_data')} WHERE id = {_TOTALS}"
        before = plain_rows(connection, totals)
        plain_rows(connection, f"INSERT INTO {self.path()}({quote(self.name)}) VALUES ('rebuild')")
        plain_rows(connection, "SAVEPOINT written")  # makes FTS5 write its totals
        return "_content" in self.shadows or plain_rows(connection, totals) == before

    def _holds(self, connection: apsw.Connection, asked: Probe, rowid: int | None = None) -> bool:
        """Whether some token of the table, or of one row, starts with the probe's."""
        query = "x" if asked.token else "x*"
        row = "" if rowid is None else f"AND rowid = {rowid}"
        sql = f"SELECT 1 FROM {self.path()} WHERE {quote(self.name)} MATCH ? {row} LIMIT 1"
        previous = probe.set(asked)
        try:
            return bool(plain_rows(connection, sql, query))
        finally:
            probe.reset(previous)


def find_tables(connection: apsw.Connection, tokenizer: str) -> Iterator[Table]:
    """The FTS5 tables, in any attached database, whose definitions mention `tokenizer`."""
    for schema in connection.db_names():
        sql = f"SELECT name, sql FROM {quote(schema)}.sqlite_schema WHERE type = 'table'"
        definitions = dict(plain_rows(connection, sql))
        for name, definition in definitions.items():
            if _IS_FTS5.match(definition) and tokenizer.lower() in definition.lower():
                endings = (e for e in ("_data", "_docsize", "_content") if name + e in definitions)
                yield Table(schema, name, definition, frozenset(endings))
