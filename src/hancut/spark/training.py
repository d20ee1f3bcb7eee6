"""Cuts and tags the columns of Spark DataFrames, and trains a counted HMM on one."""

import hashlib
import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from hancut.corpus import inline, read_corpus
from hancut.corpus.detect import detect_format
from hancut.errors import HancutError
from hancut.model import Model
from hancut.problems import Problems
from hancut.segmenter import Segmenter
from hancut.sentence import Sentence
from hancut.training import counted
from hancut.training.card import counted_model
from hancut.training.text import B, S

try:
    from pyspark import RDD, StorageLevel
    from pyspark.sql import Column, DataFrame, functions, types
    from pyspark.sql.pandas.functions import arrow_udf

    from hancut.bulk.arrow import cut_arrow, tag_arrow
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.spark needs PySpark: pip install 'hancut[spark]'") from error

_WORDS = types.ArrayType(types.StringType())
_TAGGED_WORDS = types.ArrayType(types.StructType().add("word", "string").add("tag", "string"))
_LINE_PARSERS: dict[str, Callable[[inline.NumberedLines, Problems], Iterator[Sentence]]] = {
    "spaced": inline.parse_spaced,
    "word/tag": partial(inline.parse_tagged, separator="/"),
    "word_tag": partial(inline.parse_tagged, separator="_"),
    "corpuszh": inline.parse_corpuszh,
}
_SAMPLE_LINES = 1000
_SENTENCES_AT_ONCE = 50_000
_MOST_OPEN_SEGMENTERS = 4

Parser = Callable[[list[Any]], list[Sentence]]

# A worker process outlives its tasks, and keeps the segmenters that they opened.
_open_segmenters: dict[bytes, Segmenter] = {}


def cut(column: Column | str, segmenter: Segmenter | None = None) -> Column:
    """`cut` of each row of a string column, as array<string>. Nulls stay null."""
    return _apply(cut_arrow, _WORDS, column, Segmenter() if segmenter is None else segmenter)


def tag(column: Column | str, segmenter: Segmenter | None = None) -> Column:
    """`tag` of each row of a string column, as array<struct<word, tag>>. Nulls stay null."""
    segmenter = Segmenter() if segmenter is None else segmenter
    segmenter.tag("")  # A model without tags fails here, and not in every task.
    return _apply(tag_arrow, _TAGGED_WORDS, column, segmenter)


def _apply(
    analyse: Callable[..., Any], result: types.DataType, column: Column | str, segmenter: Segmenter
) -> Column:
    # Spark broadcasts a large function with all that it holds, so an executor fetches this once.
    pickled = pickle.dumps(segmenter)
    digest = hashlib.sha256(pickled).digest()

    # Given type hints, Spark would load pandas to read them.
    def analyse_batch(texts):  # type: ignore[no-untyped-def]
        return analyse(_open(digest, pickled), texts, threads=1)  # A task has one core.

    analyse_batch.__name__ = analyse.__name__.removesuffix("_arrow")
    # Spark's stubs ask for a function type, which Spark itself warns against.
    words: Column = arrow_udf(analyse_batch, result)(column)  # type: ignore[call-overload]
    return words


def _open(digest: bytes, pickled: bytes) -> Segmenter:
    if digest not in _open_segmenters:
        if len(_open_segmenters) == _MOST_OPEN_SEGMENTERS:
            del _open_segmenters[next(iter(_open_segmenters))]
        _open_segmenters[digest] = pickle.loads(pickled)
    return _open_segmenters[digest]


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
    stored = rows.rdd.persist(StorageLevel.MEMORY_AND_DISK)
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
            return read_corpus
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
        raise HancutError("the column is not UTF-8: read the files with their own encoding")
    name = format.lower() if format else detect_format([line for line, _ in sample])
    if name not in _LINE_PARSERS:
        found = f"the format {name!r}" if name else "text that does not seem to be cut into words"
        raise HancutError(
            f"cannot train on {found}: give arrays of words, or lines in one of the formats"
            f" {', '.join(_LINE_PARSERS)}"
        )
    return name


def _parse_lines(format: str, lines: list[str]) -> list[Sentence]:
    problems = Problems("token", "a partition")
    sentences = list(_LINE_PARSERS[format](enumerate(lines, 1), problems))
    problems.warn()
    return [sentence for sentence in sentences if sentence.words]


def _add_up(rows: "RDD[Any]", parse: Parser, measure: Callable[[list[Sentence]], Any]) -> Any:
    """Sum `measure` over all sentences. A fault in them travels as a result, to be raised here."""

    def measures(partition: Iterable[Any]) -> Iterator[Any]:
        values = (row[0] for row in partition)
        try:
            while batch := list(islice(values, _SENTENCES_AT_ONCE)):
                if sentences := parse(batch):
                    yield measure(sentences)
        except (HancutError, TypeError) as error:
            yield error

    total = rows.mapPartitions(measures).treeAggregate(None, _merge, _merge)
    if total is None:
        raise HancutError("the corpus has no sentences")
    if isinstance(total, Exception):
        raise total
    return total


def _merge(first: Any, second: Any) -> Any:
    if second is None or isinstance(first, Exception):
        return first
    if first is None or isinstance(second, Exception):
        return second
    return first + second
