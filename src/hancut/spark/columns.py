"""Functions of a string column, which run as Arrow UDFs."""

import hashlib
import pickle
from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

from pyspark.sql import Column, types
from pyspark.sql.pandas.functions import arrow_udf

from hancut.analysis.terms import StopWords, load_stop_words
from hancut.bulk.arrow import cut_arrow, entities_arrow, index_terms_arrow, tag_arrow
from hancut.segmenter import Segmenter

_WORDS = types.ArrayType(types.StringType())
_TAGGED_WORDS = types.ArrayType(types.StructType().add("word", "string").add("tag", "string"))
_ENTITIES = types.ArrayType(
    types.StructType()
    .add("text", "string")
    .add("start", "long")
    .add("end", "long")
    .add("label", "string")
)
_MOST_OPEN_SEGMENTERS = 4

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


def entities(column: Column | str, segmenter: Segmenter | None = None) -> Column:
    """`entities` of each row, as array<struct<text, start, end, label>>. Nulls stay null."""
    segmenter = Segmenter() if segmenter is None else segmenter
    segmenter.entities("")  # A model without entities fails here, and not in every task.
    return _apply(entities_arrow, _ENTITIES, column, segmenter)


def index_terms(
    column: Column | str, segmenter: Segmenter | None = None, *, stop_words: StopWords = "default"
) -> Column:
    """`index_terms` of each row of a string column, as array<string>. Nulls stay null."""
    # The words are read here, since an executor lacks the driver's files.
    analyse = partial(index_terms_arrow, stop_words=load_stop_words(stop_words))
    update_wrapper(analyse, index_terms_arrow)
    return _apply(analyse, _WORDS, column, Segmenter() if segmenter is None else segmenter)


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
