"""Streams one column of any kind of table, or the lines of a text, in batches."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hancut.errors import HancutError
from hancut.files.text import Input


class Batch(NamedTuple):
    """Some lines of a text or rows of a table, as parallel lists."""

    numbers: Sequence[int]
    """Of each one's line in its file, or row in its sheet."""
    texts: Sequence[str | None]
    """None for a null."""
    groups: Sequence[str] = ()
    """Each row's value in the column `by`, if that was asked for."""
    rows: Any = None
    """The whole rows, as their reader gives them."""


Column = tuple[Any, Iterator[Batch]]
"""The `Table` or `ParquetFile`, if there is one, and its batches."""


def read_batches(
    source: Input, column: str | None, by: str | None, sheet: str | None, size: int
) -> Column:
    """A batch comes from about `size` bytes, or from what has arrived."""
    if column is None:
        return None, _lines(source, size)
    if source.kind == "JSON Lines":
        return None, _fields(source, column, by, size)
    if source.kind == "Parquet":
        from hancut.files.parquet import open_parquet

        file, tables = open_parquet(source, column, by, size)
        return file, (Batch(*parts) for parts in tables)
    from hancut.files.table import column_index, read_column

    table = read_column(source, column, sheet, size)
    text, group = column_index(table, column), column_index(table, by or column)
    return table, (
        Batch(
            [row[0] for row in rows],
            [row[1][text] for row in rows],
            [row[1][group].strip() for row in rows] if by else (),
            rows,
        )
        for rows in table.batches
    )


def _lines(source: Input, size: int) -> Iterator[Batch]:
    number = 1
    for block in source.blocks(size):
        lines = block[:-1].split("\n")
        yield Batch(range(number, number := number + len(lines)), lines)


def _fields(source: Input, column: str, by: str | None, size: int) -> Iterator[Batch]:
    from hancut.files.jsonlines import read_json_lines

    blocks = (block[:-1].split("\n") for block in source.blocks(size))
    for records in read_json_lines(source.name, blocks, [column], [by or column]):
        texts = [fields.get(column) for _, fields, _ in records]
        for (number, _, _), text in zip(records, texts, strict=True):
            if not isinstance(text, str | None):
                place = f"{source.name}, line {number}"
                raise HancutError(f"{place}: the field {column!r} is not a string")
        values = [fields.get(by) for _, fields, _ in records] if by else []
        groups = ["" if value is None else str(value) for value in values]
        yield Batch([number for number, _, _ in records], texts, groups, records)
