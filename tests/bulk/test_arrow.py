import array

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hancut import HancutError, Segmenter
from hancut.bulk.arrow import TAGGED_WORDS, WORDS, cut_arrow, tag_arrow
from hancut.bulk.batch import cut_batch

LAYOUTS = {
    "string": lambda texts: pa.array(texts, pa.string()),
    "large": lambda texts: pa.array(texts, pa.large_string()),
    "view": lambda texts: pa.array(texts, pa.string_view()),
    "dictionary": lambda texts: pa.array(texts, pa.string()).dictionary_encode(),
    "null in dictionary": lambda texts: pa.array(texts).dictionary_encode(null_encoding="encode"),
}


def words(segmenter, texts):
    return [None if text is None else segmenter.cut(text) for text in texts]


def tagged(segmenter, texts):
    return [
        None if text is None else [{"word": w, "tag": t} for w, t in segmenter.tag(text)]
        for text in texts
    ]


def raw_strings(data, offsets, validity=None):
    buffers = [validity, array.array("q", offsets), data]
    buffers = [None if buffer is None else pa.py_buffer(buffer) for buffer in buffers]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_whole_sliced_and_chunked(segmenter, awkward, layout):
    whole = LAYOUTS[layout]([None, *awkward, None, "好"])
    chunked = pa.chunked_array([whole[:3], whole[3:3], whole[3:]])
    for column in [whole, whole[2:6], whole[2:3], whole[:1], whole[:0], chunked, chunked[2:]]:
        cut, tag = cut_arrow(segmenter, column), tag_arrow(segmenter, column)
        cut.validate(full=True)
        tag.validate(full=True)
        assert (cut.type, tag.type) == (WORDS, TAGGED_WORDS)
        assert isinstance(cut, pa.Array) == isinstance(column, pa.Array)
        assert cut.to_pylist() == words(segmenter, column.to_pylist())
        assert tag.to_pylist() == tagged(segmenter, column.to_pylist())


@pytest.mark.parametrize("threads", [1, 3])
def test_a_column_of_many_pieces(segmenter, awkward, threads):
    texts = [text and f"{text}{n}" for n in range(160) for text in [*awkward, None]]
    result = cut_arrow(segmenter, pa.array(texts), threads)
    assert isinstance(result, pa.ListArray)
    assert result.equals(pa.array(words(segmenter, texts), WORDS))


@pytest.mark.parametrize("kind", [pa.null(), pa.float64()])
def test_a_column_of_nulls(segmenter, kind):
    assert cut_arrow(segmenter, pa.nulls(2, kind)).to_pylist() == [None, None]


def test_bytes_under_a_null_are_ignored(segmenter):
    column = raw_strings(b"a\xffb", [0, 1, 2, 3], validity=bytes([0b101]))
    assert cut_arrow(segmenter, column).to_pylist() == [["a"], None, ["b"]]


EDGE_BYTES = b"a\x7f\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5\xff"


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(EDGE_BYTES), min_size=1, max_size=4).map(bytes))
def test_utf8_is_judged_as_python_judges_it(tagged_model, data):
    # The bytes after the row would complete a character that it leaves unfinished.
    column = raw_strings(b"a" + data + b"\x80\x80\x80", [0, 1, 1 + len(data)])
    segmenter = Segmenter(tagged_model)
    if "\ufffd" in data.decode(errors="replace"):
        with pytest.raises(HancutError, match=r"row 1 .* not UTF-8"):
            cut_arrow(segmenter, column)
    else:
        assert cut_arrow(segmenter, column)[1].as_py() == segmenter.cut(data.decode())


def test_damaged_offsets_are_refused(segmenter):
    with pytest.raises(HancutError, match="offsets"):
        cut_arrow(segmenter, raw_strings(b"abcd", [0, 3, 1, 4]))


def test_what_one_array_cannot_hold(segmenter, monkeypatch):
    monkeypatch.setattr("hancut.bulk.arrow._LARGEST_ARRAY", 2_500_000)
    texts = ["a" * 1_000_000] * 3
    result = tag_arrow(segmenter, pa.array(texts))
    assert isinstance(result, pa.ChunkedArray)
    assert result.to_pylist() == tagged(segmenter, texts)
    with pytest.raises(HancutError, match="row 1 is longer"):
        cut_arrow(segmenter, pa.array(["", "a" * 3_000_000]))


@pytest.mark.parametrize(
    "dtype", [object, "string", "string[python]", "category", pd.ArrowDtype(pa.string()), None]
)
def test_pandas(segmenter, dtype):
    series = pd.Series(["我爱北京", None, float("nan"), ""], [7, 3, 3, 1], dtype, "text")
    result = cut_arrow(segmenter, series)
    assert (result.name, list(result.index)) == ("text", [7, 3, 3, 1])
    assert result.tolist() == [["我", "爱", "北京"], None, None, []]
    assert tag_arrow(segmenter, series)[7][0] == {"word": "我", "tag": "r"}
    assert cut_arrow(segmenter, series[:0]).tolist() == []


def test_everyday_steps_with_a_pandas_result(segmenter, tmp_path):
    frame = pd.DataFrame({"text": ["我爱北京", None, "北京天安门"]})
    frame["words"] = cut_arrow(segmenter, frame["text"])
    assert frame["words"].str.join("/").dropna().tolist() == ["我/爱/北京", "北京/天安门"]
    assert frame["words"].explode().value_counts()["北京"] == 2
    assert "['我', '爱', '北京']" in frame.to_csv()
    frame["tagged"] = tag_arrow(segmenter, frame["text"])
    frame.to_parquet(tmp_path / "words.parquet")
    saved = pd.read_parquet(tmp_path / "words.parquet")
    for name in ("words", "tagged"):
        assert [row if row is None else list(row) for row in saved[name]] == frame[name].tolist()


def test_pandas_rows_of_one_length_stay_lists_and_the_texts_stay_as_they_were(segmenter):
    texts = pd.Series(["我爱", None, "我爱"], dtype=object)
    assert cut_arrow(segmenter, texts.dropna()).tolist() == [["我", "爱"]] * 2
    assert cut_arrow(segmenter, texts)[1] is texts[1] is None
    assert cut_arrow(segmenter, pd.Series([float("nan")])).tolist() == [None]


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars(segmenter, awkward, dtype):
    texts = [*awkward, None]
    series = pl.Series("text", texts, dtype)
    result = cut_arrow(segmenter, series)
    assert (result.name, result.dtype) == ("text", pl.List(pl.String))
    assert result.to_list() == words(segmenter, texts)
    assert tag_arrow(segmenter, series).to_list() == tagged(segmenter, texts)
    assert cut_arrow(segmenter, series[:0]).dtype == pl.List(pl.String)


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (["我"], "cut_batch for a list"),
        (pa.array([1]), "not int64"),
        (pd.Series({"a": "我", "b": 5}), "row 'b' .* not int"),
        (pd.DataFrame({"text": ["我"]}), "one column"),
    ],
)
def test_what_is_not_a_column_of_texts(segmenter, column, message):
    with pytest.raises(TypeError, match=message):
        cut_arrow(segmenter, column)


def test_a_table_is_not_a_batch_of_its_headings(segmenter):
    with pytest.raises(TypeError, match="one column"):
        cut_batch(segmenter, pd.DataFrame({"text": ["我"]}))
