"""Reads Parquet a few rows at a time, and writes it again with one more column."""

import io
import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from hancut.errors import HancutError
from hancut.files.text import Input

# Arrow's usual allocator keeps much of what is freed, and only this choice reaches all of Arrow.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
try:
    import pyarrow as pa
    import pyarrow.json as arrow_json
    import pyarrow.parquet as pq
except ModuleNotFoundError:
    raise HancutError("Parquet needs pyarrow: pip install 'hancut[arrow]'") from None

_ROWS_READ_AT_ONCE = 256  # few, because a file does not say how long its texts are once decoded
_ROW_GROUP_SIZE = 6 << 20  # bytes in memory
_SPARK_SCHEMA = b"org.apache.spark.sql.parquet.row.metadata"
# These list the columns, so a copy would hide the new one.
_OTHER_SCHEMAS = (b"ARROW:schema", b"parquet.avro.schema", b"avro.schema")


def open_parquet(source: Input, column: str, by: str | None, size: int) -> tuple[Any, Any]:
    """The file, and the parts of each `Batch`."""
    with source.parsed_as("Parquet"):
        file = _open(source.seekable_file())
    names = file.schema_arrow.names
    for name in (column, by or column):
        if names.count(name) != 1:
            raise HancutError(f"{source.name} needs one column {name!r}; it has {', '.join(names)}")

    def batches() -> Iterator[Any]:
        parts, number = file.iter_batches(_ROWS_READ_AT_ONCE, use_threads=False), 1
        with source.parsed_as("Parquet"):
            for table in _gathered((pa.Table.from_batches([part]) for part in parts), size):
                texts = [t.decode() if type(t) is bytes else t for t in table[column].to_pylist()]
                if not all(isinstance(text, str | None) for text in texts):
                    raise HancutError(f"{column} must hold strings, not {table[column].type}")
                groups = ["" if v is None else str(v) for v in table[by].to_pylist()] if by else ()
                yield range(number, number := number + len(table)), texts, groups, table

    return file, batches()


def new_field(name: str, parts: dict[str, str]) -> pa.Field:
    """A list of strings or, given the names and types of their parts, of structs."""
    item = pa.struct([(part, pa.type_for_alias(kind)) for part, kind in parts.items()])
    return pa.field(name, pa.list_(item if parts else pa.string()))


def with_column(table: pa.Table, field: pa.Field, values: list[bytes]) -> pa.Table:
    """`values` are JSON, through which every option reaches Arrow with no object for each word."""
    lines = b"".join([b'{"v":%b}' % value for value in values])
    parsed = arrow_json.read_json(
        pa.BufferReader(lines),
        arrow_json.ReadOptions(use_threads=False, block_size=len(lines) + 1),
        arrow_json.ParseOptions(explicit_schema=pa.schema([field.with_name("v")])),
    )
    return table.append_column(field, parsed["v"])


def encoded(tables: Iterable[pa.Table], old: pq.ParquetFile, field: pa.Field) -> Iterator[bytes]:
    """Yield the new file's bytes. The writer counts its own place, so its buffer may be emptied."""
    metadata = {k: v for k, v in (old.metadata.metadata or {}).items() if k not in _OTHER_SCHEMAS}
    if _SPARK_SCHEMA in metadata:
        known = json.loads(metadata[_SPARK_SCHEMA])
        known["fields"] += _spark_type(pa.struct([field]))["fields"]
        metadata[_SPARK_SCHEMA] = json.dumps(known)
    schema = old.schema_arrow.append(field).with_metadata(metadata)
    # Arrow writes either every timestamp as INT96 or none.
    only_int96 = all(column.logical_type.type != "TIMESTAMP" for column in old.schema)
    buffer = io.BytesIO()
    with pq.ParquetWriter(buffer, schema, use_deprecated_int96_timestamps=only_int96) as writer:
        for group in _gathered(tables, _ROW_GROUP_SIZE):
            writer.write_table(group)
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _open(source: Any) -> pq.ParquetFile:
    """Arrow reads INT96 as nanoseconds, which wrap round after 2262; microseconds do not."""
    options = {"pre_buffer": False, "buffer_size": 1 << 20}
    file = pq.ParquetFile(source, coerce_int96_timestamp_unit="us", **options)
    paths = [column.path for column in file.schema if column.physical_type == "INT96"]
    if not paths or _SPARK_SCHEMA in (file.metadata.metadata or {}):  # Spark has no nanoseconds.
        return file
    finer = pq.ParquetFile(source, **options)
    try:
        for batch in file.iter_batches(columns=paths, use_threads=False):
            batch.cast(next(finer.iter_batches(1, columns=paths, use_threads=False)).schema)
    except pa.ArrowInvalid:
        return file
    return finer


def _spark_type(kind: pa.DataType) -> Any:
    if pa.types.is_list(kind):
        return {"type": "array", "elementType": _spark_type(kind.value_type), "containsNull": True}
    if not pa.types.is_struct(kind):
        return "long" if kind == pa.int64() else str(kind)
    rest = {"nullable": True, "metadata": {}}
    fields = [{"name": field.name, "type": _spark_type(field.type), **rest} for field in kind]
    return {"type": "struct", "fields": fields}


def _gathered(tables: Iterable[pa.Table], size: int) -> Iterator[pa.Table]:
    """Join small tables into ones of about `size` bytes."""
    parts, filled = [], 0
    for table in tables:
        parts.append(table)
        if (filled := filled + table.nbytes) >= size:
            yield pa.concat_tables(parts)
            parts, filled = [], 0
    if parts:
        yield pa.concat_tables(parts)
