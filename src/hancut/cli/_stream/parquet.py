"""Adds a list column to a Parquet file, a batch of rows at a time."""

import io
import os
from collections.abc import Iterator
from functools import partial

from hancut.cli._stream.inputs import Input
from hancut.cli._stream.task import Task
from hancut.errors import HancutError

# Arrow's usual allocator keeps much of what is freed, and only this choice reaches all of Arrow.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
try:
    import pyarrow as pa
    import pyarrow.json as arrow_json
    import pyarrow.parquet as pq
except ModuleNotFoundError:
    raise HancutError("Parquet needs pyarrow: pip install 'hancut[arrow]'") from None

from hancut.bulk.arrow import TAGGED_WORDS, WORDS, large_strings

_ROWS_READ_AT_ONCE = 256  # few, because a file does not say how long its texts are once decoded
_ROW_GROUP_SIZE = 6 << 20  # bytes in memory


def add_column(task: Task, source: Input) -> Iterator[bytes]:
    try:
        with pq.ParquetFile(source.path, pre_buffer=False, buffer_size=1 << 20) as file:
            schema = file.schema_arrow
            _check_names(task, source, schema.names)
            field = pa.field(task.into, _result_type(task))
            tables = task.spread(partial(_extend, task, field), _blocks(task, file))
            yield from _encoded(tables, schema.append(field))
    except (pa.ArrowException, UnicodeDecodeError) as error:
        raise HancutError(f"cannot read {source.name} as Parquet: {error}") from None


def _check_names(task: Task, source: Input, names: list[str]) -> None:
    if names.count(task.column) != 1:
        listed = ", ".join(names[:20])
        raise HancutError(f"{source.name} needs one column {task.column!r}; it has {listed}")
    if task.into in names:
        raise HancutError(f"there is a column {task.into!r} already: name the new one with --into")


def _result_type(task: Task) -> pa.DataType:
    if not task.offsets:
        return TAGGED_WORDS if task.tags else WORDS
    fields = [("text", pa.string()), ("start", pa.int64()), ("end", pa.int64())]
    fields += [("tag", pa.string())] * task.tags + [("confidence", pa.float64())] * task.confidence
    return pa.list_(pa.struct(fields))


def _gathered(tables: Iterator[pa.Table], size: int) -> Iterator[pa.Table]:
    """Join small tables into ones of about `size` bytes."""
    parts, filled = [], 0
    for table in tables:
        parts.append(table)
        filled += table.nbytes
        if filled >= size:
            yield pa.concat_tables(parts)
            parts, filled = [], 0
    if parts:
        yield pa.concat_tables(parts)


def _blocks(task: Task, file: pq.ParquetFile) -> Iterator[pa.Table]:
    batches, rows = file.iter_batches(_ROWS_READ_AT_ONCE, use_threads=False), 0
    for table in _gathered((pa.Table.from_batches([b]) for b in batches), 3 * task.block_size):
        rows += len(table)
        task.progress.done = (task.progress.total or 0) * rows // file.metadata.num_rows
        yield table


def _extend(task: Task, field: pa.Field, table: pa.Table) -> pa.Table:
    try:
        texts = [text for c in table[task.column].chunks for text in large_strings(c).to_pylist()]
    except TypeError as error:
        raise HancutError(f"{task.column}: {error}") from None
    # Through JSON, every option of the commands reaches Arrow without an object for each word.
    values = task.cells([text or "" for text in texts], as_json=True)
    pairs = zip(texts, values, strict=True)
    lines = b"".join([b"{}" if text is None else b'{"v":%b}' % value for text, value in pairs])
    parsed = arrow_json.read_json(
        pa.BufferReader(lines),
        arrow_json.ReadOptions(use_threads=False, block_size=len(lines) + 1),
        arrow_json.ParseOptions(explicit_schema=pa.schema([field.with_name("v")])),
    )
    return table.append_column(field, parsed["v"])


def _encoded(tables: Iterator[pa.Table], schema: pa.Schema) -> Iterator[bytes]:
    """Yield the file's bytes. The writer counts its own place, so its buffer may be emptied."""
    buffer = io.BytesIO()
    with pq.ParquetWriter(buffer, schema) as writer:
        for group in _gathered(tables, _ROW_GROUP_SIZE):
            writer.write_table(group)
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()
