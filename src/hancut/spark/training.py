"""Counts an HMM's tables on the executors, and adds them up."""

import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from itertools import islice
from typing import Any

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame, functions, types

from hancut.corpus import inline, read_corpus
from hancut.corpus.detect import detect_format
from hancut.errors import HancutError
from hancut.model import Model
from hancut.problems import Problems
from hancut.sentence import Sentence
from hancut.states import B, S
from hancut.training import counted
from hancut.training.card import counted_model

_LINE_PARSERS: dict[str, Callable[[inline.NumberedLines, Problems], Iterator[Sentence]]] = {
    "spaced": inline.parse_spaced,
    "word/tag": partial(inline.parse_tagged, separator="/"),
    "word_tag": partial(inline.parse_tagged, separator="_"),
    "corpuszh": inline.parse_corpuszh,
}
_SAMPLE_LINES = 1000
_SENTENCES_AT_ONCE = 50_000
_SUBTOTALS = 8  # The driver receives this many, however many partitions there are.
_NOT_UTF8 = "the column is not UTF-8: read the files with their own encoding"

Parser = Callable[[list[Any]], list[Sentence]]


def train(
    frame: DataFrame,
    column: Column | str,
    *,
    pos: bool = False,
    alpha: float = 0.1,
    folds: dict[str, str] | None = None,
    format: str | None = None,
) -> Model:
    """Return the model that `hancut.train(method="hmm")` gives, counted on the executors.

    A row is a sentence: an array of words, an array of (word, tag) structs, or a line of a corpus
    whose `format` is recognised unless given. Null rows are skipped.
    """
    rows = frame.select(column).toDF("sentence").dropna()
    parse = _parser(rows, format)
    # Both passes must see the same rows, even those of a random sample.
    stored = rows.persist(StorageLevel.MEMORY_AND_DISK)
    try:
        inventory = _add_up(stored, parse, partial(counted.take_inventory, pos=pos))
        symbols, tags = inventory.symbols(folds), inventory.tag_names()
        counts = _add_up(
            stored, parse, lambda part: counted.count_states(part, inventory.symbols(folds), tags)
        )
    finally:
        stored.unpersist()
    source = {
        "corpus": "the trainer's own",
        "sentences": int(counts.start.sum()),
        "words": int(counts.emissions[B::4].sum() + counts.emissions[S::4].sum()),
    }
    tables = counted.counted_tables(counts, inventory, symbols, alpha)
    return counted_model(tables, tags, alpha, [source])


def _parser(rows: DataFrame, format: str | None) -> Parser:
    match rows.schema[0].dataType:
        case types.ArrayType(elementType=types.StringType()):
            return read_corpus
        case types.ArrayType(elementType=types.StructType(names=[_, second])) if second != "word":
            return _parse_structs
        case types.StringType():
            return partial(_parse_lines, _line_format(rows, format))
        case other:
            raise TypeError(
                "the column must hold strings, arrays of words or arrays of (word, tag) structs,"
                f" not {other.simpleString()}"
            )


def _line_format(rows: DataFrame, format: str | None) -> str:
    """Chosen once, since partitions that each looked at their own lines might disagree."""
    filled = rows.where(rows.sentence.rlike(r"\S"))
    sample = filled.select("sentence", functions.is_valid_utf8("sentence")).take(_SAMPLE_LINES)
    if not all(is_valid for _, is_valid in sample):
        raise HancutError(_NOT_UTF8)
    name = format.lower() if format else detect_format([line for line, _ in sample])
    if name not in _LINE_PARSERS:
        found = f"the format {name!r}" if name else "text that does not seem to be cut into words"
        raise HancutError(
            f"cannot train on {found}: give arrays of words, or lines in one of the formats"
            f" {', '.join(_LINE_PARSERS)}"
        )
    return name


def _parse_structs(rows: list[list[dict[str, str] | None]]) -> list[Sentence]:
    sentences: list[Any] = [[pair and tuple(pair.values()) for pair in row] for row in rows]
    return read_corpus(sentences)


def _parse_lines(format: str, lines: list[str]) -> list[Sentence]:
    problems = Problems("token", "a partition")
    sentences = list(_LINE_PARSERS[format](enumerate(lines, 1), problems))
    problems.warn()
    return [sentence for sentence in sentences if sentence.words]


def _add_up(rows: DataFrame, parse: Parser, measure: Callable[[list[Sentence]], Any]) -> Any:
    """Sum `measure` over all sentences. A fault in them travels as a result, to be raised here."""

    def measures(batches: Iterable[pa.RecordBatch]) -> Iterator[Any]:
        values = _values(batches)
        try:
            while some := list(islice(values, _SENTENCES_AT_ONCE)):
                if sentences := parse(some):
                    yield measure(sentences)
        except (HancutError, TypeError) as error:
            yield error
        except UnicodeDecodeError:
            yield HancutError(_NOT_UTF8)

    subtotals = (
        rows.mapInArrow(lambda batches: _packed_sum(measures(batches)), "sum binary")
        .repartition(_SUBTOTALS)
        .mapInArrow(lambda batches: _packed_sum(map(_unpack, _values(batches))), "sum binary")
    )
    total = reduce(_merge, (_unpack(packed) for (packed,) in subtotals.collect()), None)
    if total is None:
        raise HancutError("the corpus has no sentences")
    if isinstance(total, Exception):
        raise total
    return total


def _values(batches: Iterable[pa.RecordBatch]) -> Iterator[Any]:
    for batch in batches:
        yield from batch.column(0).to_pylist()


def _packed_sum(parts: Iterable[Any]) -> Iterator[pa.RecordBatch]:
    if (total := reduce(_merge, parts, None)) is not None:
        # Most counts are 0, so the lightest compression takes away most of the bytes.
        yield pa.record_batch({"sum": [zlib.compress(pickle.dumps(total), level=1)]})


def _unpack(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


def _merge(total: Any, part: Any) -> Any:
    if isinstance(total, Exception):
        return total
    return part if total is None or isinstance(part, Exception) else total + part
