"""Analyses columns: Arrow arrays, and pandas and Polars Series."""

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from hancut.analysis.entities import measures
from hancut.analysis.indexing import indexer_factory
from hancut.analysis.terms import StopWords
from hancut.bulk.batch import cut_batch, entities_batch, tag_batch
from hancut.errors import HancutError
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.batch import index_batch, thread_count
from hancut.kernels.output.columns import cut_column, entity_column, index_column
from hancut.kernels.output.indexing import Indexer
from hancut.threads import map_in_order

try:
    import pyarrow as pa
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("columns need pyarrow: pip install 'hancut[arrow]'") from error

WORDS = pa.list_(pa.string())
TAGGED_WORDS = pa.list_(pa.struct([("word", pa.string()), ("tag", pa.string())]))
ENTITIES = pa.list_(
    pa.struct({"text": pa.string(), "start": pa.int64(), "end": pa.int64(), "label": pa.string()})
)

_LARGEST_ARRAY = 2**31 - 2  # bytes of text that 32-bit offsets reach
_SMALLEST_PIECE, _LARGEST_PIECE = 1 << 17, 1 << 21  # bytes
_PIECES_A_THREAD = 16


class _Analysis(NamedTuple):
    result_type: pa.DataType
    of_list: Callable[[list[str], int | None], list[Any]]
    of_bytes: Callable[[pa.Buffer, memoryview, int, memoryview], pa.Array]
    """Given a piece's data, offsets and first row, fills its row offsets and gives its values."""


def cut_arrow(segmenter: Decoder, column: Any, threads: int | None = None) -> Any:
    """Return `cut` of each row as a list<string> column of the kind given. Nulls stay null.

    `column` is a pyarrow Array or ChunkedArray, or a pandas or Polars Series. A result too large
    for one Array is a ChunkedArray. pandas gets Python lists, as from its own `str.split`.
    """
    analysis = _Analysis(WORDS, partial(cut_batch, segmenter), partial(_words, segmenter, False))
    return _analyse(analysis, column, threads)


def tag_arrow(segmenter: Decoder, column: Any, threads: int | None = None) -> Any:
    """Like `cut_arrow`, but return `tag` of each row, as list<struct<word, tag>>."""
    of_list, of_bytes = partial(tag_batch, segmenter), partial(_words, segmenter, True)
    return _analyse(_Analysis(TAGGED_WORDS, of_list, of_bytes), column, threads)


def entities_arrow(segmenter: Decoder, column: Any, threads: int | None = None) -> Any:
    """Like `cut_arrow`, but return `entities`, as list<struct<text, start, end, label>>."""
    of_list, of_bytes = partial(entities_batch, segmenter), partial(_entities, segmenter)
    return _analyse(_Analysis(ENTITIES, of_list, of_bytes), column, threads)


def index_terms_arrow(
    segmenter: Decoder,
    column: Any,
    threads: int | None = None,
    *,
    stop_words: StopWords = "default",
    tags: Iterable[str] | None = None,
) -> Any:
    """Like `cut_arrow`, but return `index_terms` of each row."""
    new_indexer = indexer_factory(segmenter, stop_words, tags)
    analysis = _Analysis(WORDS, partial(index_batch, new_indexer), partial(_terms, new_indexer))
    return _analyse(analysis, column, threads)


def _analyse(analysis: _Analysis, column: Any, threads: int | None) -> Any:
    analyse = partial(_analyse_chunks, analysis, threads)
    if isinstance(column, pa.ChunkedArray):
        return analyse(column)
    if isinstance(column, pa.Array):
        result = analyse(pa.chunked_array([column]))
        if result.num_chunks == 1:
            return result.chunk(0)
        return result.combine_chunks() if _fits_one_array(result) else result
    # A Series can only exist if its library is loaded already.
    if (pandas := sys.modules.get("pandas")) and isinstance(column, pandas.Series):
        rows = _python_rows(analysis, column, threads)
        return pandas.Series(rows, index=column.index, name=column.name, dtype=object)
    if (polars := sys.modules.get("polars")) and isinstance(column, polars.Series):
        result = analyse(pa.chunked_array([column.to_arrow()]))
        return polars.from_arrow(result, rechunk=False).alias(column.name)
    raise TypeError(
        "expected a pyarrow Array or ChunkedArray, or a pandas or Polars Series, not"
        f" {type(column).__name__}: pick one column of a table, or use cut_batch for a list"
    )


def _fits_one_array(result: pa.ChunkedArray) -> bool:
    if result.nbytes <= _LARGEST_ARRAY:
        return True
    words = [chunk.values for chunk in result.chunks]
    fields = [[part] if result.type == WORDS else part.flatten() for part in words]
    strings = (field for field in zip(*fields, strict=True) if field[0].type == pa.string())
    return all(sum(part.buffers()[2].size for part in field) <= _LARGEST_ARRAY for field in strings)


def _python_rows(analysis: _Analysis, series: Any, threads: int | None) -> list[Any]:
    """pandas cannot join a column of Arrow lists, write it as CSV or read it back from Parquet."""
    missing = series.isna().to_numpy()
    texts = series.to_numpy(dtype=object, copy=True)
    texts[missing] = ""
    try:
        rows = analysis.of_list(texts.tolist(), threads)
    except TypeError:
        for label, value in zip(series.index, texts, strict=True):
            if not isinstance(value, str):
                message = f"text must be a str, not {type(value).__name__}"
                raise TypeError(f"row {label!r} of the column: {message}") from None
        raise
    if analysis.result_type == TAGGED_WORDS:
        for row in rows:
            row[:] = [{"word": word, "tag": tag} for word, tag in row]
    elif analysis.result_type == ENTITIES:
        for row in rows:
            row[:] = [{"text": t, "start": a, "end": b, "label": label} for t, a, b, label in row]
    for number in missing.nonzero()[0].tolist():
        rows[number] = None
    return rows


def large_strings(chunk: pa.Array) -> pa.Array:
    """The one layout that the kernel reads."""
    if chunk.null_count == len(chunk):  # Readers guess any type for a column with no values.
        return pa.nulls(len(chunk), pa.large_string())
    if pa.types.is_dictionary(chunk.type):
        return large_strings(chunk.dictionary).take(chunk.indices)
    if chunk.type == pa.large_string():
        return chunk
    if chunk.type not in (pa.string(), pa.string_view()):
        raise TypeError(f"the column must hold strings, not {chunk.type}: cast it first")
    return chunk.cast(pa.large_string())


def _analyse_chunks(
    analysis: _Analysis, threads: int | None, column: pa.ChunkedArray
) -> pa.ChunkedArray:
    chunks = [large_strings(chunk) for chunk in column.chunks if len(chunk)]
    size = sum(chunk.nbytes for chunk in chunks)
    if len(chunks) > 1 and size < len(chunks) * _SMALLEST_PIECE:
        chunks = [pa.concat_arrays(chunks)]
    workers = thread_count(threads, size // _SMALLEST_PIECE)
    share = size if workers == 1 else size // (workers * _PIECES_A_THREAD)
    pieces = _pieces(chunks, min(max(share, _SMALLEST_PIECE), _LARGEST_PIECE))
    analyse = partial(_analyse_piece, analysis)
    with closing(map_in_order(analyse, pieces, workers)) as results:
        return pa.chunked_array(list(results), analysis.result_type)


def _offsets(strings: pa.Array) -> memoryview:
    start = 8 * strings.offset
    return memoryview(strings.buffers()[1])[start : start + 8 * (len(strings) + 1)].cast("q")


def _pieces(chunks: list[pa.Array], size: int) -> Iterator[tuple[int, pa.Array]]:
    """Yield slices of up to `size` bytes, or of one row, each with the number of its first row."""
    rows_before = 0
    for chunk in chunks:
        offsets, start = _offsets(chunk), 0
        while start < len(chunk):
            limit = min(len(offsets), start + size)
            end = max(bisect_right(offsets, offsets[start] + size, start, limit) - 1, start + 1)
            if offsets[end] - offsets[start] > _LARGEST_ARRAY:
                raise HancutError(f"row {rows_before + start} is longer than the limit of 2 GiB")
            yield rows_before + start, chunk.slice(start, end - start)
            start = end
        rows_before += len(chunk)


def _analyse_piece(analysis: _Analysis, piece: tuple[int, pa.Array]) -> pa.Array:
    first_row, texts = piece
    nulls = None
    if texts.null_count:  # Any bytes may lie under a null.
        nulls, texts = texts.is_null(), texts.fill_null("")
    data, rows = texts.buffers()[2] or pa.py_buffer(b""), _integers(len(texts) + 1)
    values = analysis.of_bytes(data, _offsets(texts), first_row, memoryview(rows).cast("i"))
    row_offsets = pa.Array.from_buffers(pa.int32(), len(texts) + 1, [None, rows])
    return pa.ListArray.from_arrays(row_offsets, values, analysis.result_type, mask=nulls)


def _words(
    segmenter: Decoder,
    tagging: bool,
    data: pa.Buffer,
    offsets: memoryview,
    first_row: int,
    rows: memoryview,
) -> pa.Array:
    size = max(0, offsets[-1] - offsets[0])
    words, tags = _integers(size + 1), _integers(size + 1) if tagging else None
    count = cut_column(
        segmenter,
        memoryview(data).cast("B"),
        offsets,
        first_row,
        rows,
        memoryview(words).cast("i"),
        None if tags is None else memoryview(tags).cast("i"),
    )
    words.resize(4 * (count + 1), shrink_to_fit=True)
    values = pa.Array.from_buffers(pa.string(), count, [None, words, data.slice(offsets[0], size)])
    if tags is None:
        return values
    numbers = pa.Array.from_buffers(pa.int32(), count, [None, tags])
    names = pa.array(segmenter.tag_names[:], pa.string()).take(numbers)
    return pa.StructArray.from_arrays([values, names], fields=list(TAGGED_WORDS.value_type))


def _entities(
    segmenter: Decoder, data: pa.Buffer, offsets: memoryview, first_row: int, rows: memoryview
) -> pa.Array:
    view = memoryview(data).cast("B")
    labels, buffers = entity_column(segmenter, measures(), view, offsets, first_row, rows)
    text_offsets, texts, starts, ends, numbers = map(pa.py_buffer, buffers)

    def array(kind: pa.DataType, *parts: pa.Buffer) -> pa.Array:
        return pa.Array.from_buffers(kind, rows[-1], [None, *parts])

    fields = [
        array(pa.string(), text_offsets, texts),
        array(pa.int64(), starts),
        array(pa.int64(), ends),
        pa.array(labels, pa.string()).take(array(pa.int32(), numbers)),
    ]
    return pa.StructArray.from_arrays(fields, fields=list(ENTITIES.value_type))


def _terms(
    new_indexer: Callable[[], Indexer],
    data: pa.Buffer,
    offsets: memoryview,
    first_row: int,
    rows: memoryview,
) -> pa.Array:
    buffers = index_column(new_indexer(), memoryview(data).cast("B"), offsets, first_row, rows)
    return pa.Array.from_buffers(pa.string(), rows[-1], [None, *map(pa.py_buffer, buffers)])


def _integers(count: int) -> pa.ResizableBuffer:
    return pa.allocate_buffer(4 * count, resizable=True)
