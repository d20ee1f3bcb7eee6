import json
import os
import subprocess
import sys
import time

import pytest

import hancut

pytest.importorskip("pyspark", reason="PySpark is not installed")

import hancut.spark

pytest_plugins = ["tests.spark_cluster"]
# mapInArrow says this of pandas 3, though it does not use pandas.
pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")

TEXTS = ["我爱北京天安门", None, "", "周可在New York", "我们在北京", None, "𠮷😀 \0"]
WORDS, PAIRS = "array<string>", "array<struct<word: string, tag: string>>"


def frame_of(spark, values, kind="string", partitions=2):
    rows = spark.sparkContext.parallelize([(value,) for value in values], partitions)
    return spark.createDataFrame(rows, f"text {kind}")


def file_of(model, path):
    model.save(path)
    return path.read_bytes()


def test_index_terms_are_those_of_each_text(spark):
    rows = frame_of(spark, TEXTS).select(hancut.spark.index_terms("text", stop_words=["北京"]))
    assert [terms for (terms,) in rows.collect()] == [
        None if text is None else hancut.index_terms(text, stop_words=["北京"]) for text in TEXTS
    ]


def test_executors_use_the_model_and_words_of_the_moment(spark, joint_model):
    segmenter = hancut.Segmenter(joint_model)
    before = [None if text is None else segmenter.cut(text) for text in TEXTS]
    plain = hancut.spark.cut("text", segmenter)
    segmenter.add_word("New York", "place", force=True)
    columns = [plain, hancut.spark.tag("text", segmenter), hancut.spark.cut("text")]

    cut, tagged, default = zip(*frame_of(spark, TEXTS).select(columns).collect(), strict=True)

    assert list(cut) == before
    assert list(tagged) == [None if text is None else segmenter.tag(text) for text in TEXTS]
    assert tagged[3][-1].asDict() == {"word": "New York", "tag": "place"}
    assert list(default) == [None if text is None else hancut.cut(text) for text in TEXTS]


def test_a_worker_opens_a_segmenter_once_for_all_its_tasks(spark, joint_model):
    class Pickled:
        def __init__(self, function, *arguments):
            self.call = function, arguments

        def __reduce__(self):
            return self.call

    class Stamped(hancut.Segmenter):
        """Once unpickled, it tags 北京 with the process and the time of that."""

        def __reduce__(self):
            stamp = Pickled("{} {}".format, Pickled(os.getpid), Pickled(time.time_ns))
            return hancut.Segmenter, (self.model, {"北京": stamp})

    frame = frame_of(spark, ["北京"] * 8, partitions=8)
    tags = frame.select(hancut.spark.tag("text", Stamped(joint_model))[0].tag)
    stamps = {stamp for (stamp,) in tags.collect()}
    assert len(stamps) == len({stamp.split()[0] for stamp in stamps}) < 8


def test_a_model_without_tags_fails_before_any_job(spark, small_model):
    with pytest.raises(hancut.HancutError, match="no tags"):
        hancut.spark.tag("text", hancut.Segmenter(small_model))


@pytest.mark.parametrize(
    ("kind", "pos"), [(WORDS, False), (PAIRS, True), ("string", False), ("string", True)]
)
def test_training_gives_the_model_of_one_machine(spark, tagged_corpus, tmp_path, kind, pos):
    pairs = [list(zip(sentence.words, sentence.tags, strict=True)) for sentence in tagged_corpus]
    rows = {
        WORDS: [sentence.words for sentence in tagged_corpus],
        PAIRS: pairs,
        "string": [" ".join(map("/".join, sentence)) for sentence in pairs],
    }[kind]
    empty = [None, rows[0][:0]] * len(rows)  # enough to fill a partition
    frame = frame_of(spark, rows + empty, kind, partitions=7)
    options = {"pos": pos, "alpha": 0.5, "folds": {"愛": "爱"}}

    model = hancut.spark.train(frame, "text", **options)

    expected = hancut.train(tagged_corpus, "hmm", **options)
    assert file_of(model, tmp_path / "spark") == file_of(expected, tmp_path / "local")


@pytest.mark.parametrize(
    ("rows", "kind", "error", "message"),
    [
        ([["我", "爱"]], WORDS, hancut.HancutError, "a tag on every word"),
        ([["我", None]], WORDS, TypeError, "instead of a word"),
        ([None, []], WORDS, hancut.HancutError, "no sentences"),
        (["今天我们一起去北京大学图书馆看书。"], "string", hancut.HancutError, "cut into words"),
        ([1], "int", TypeError, "not int"),
        ([], "array<struct<tag: string, word: string>>", TypeError, r"\(word, tag\)"),
    ],
)
def test_a_fault_in_the_corpus_is_raised_on_the_driver(spark, rows, kind, error, message):
    with pytest.raises(error, match=message):
        hancut.spark.train(frame_of(spark, rows, kind), "text", pos=True)


def test_a_corpus_in_another_encoding_is_refused(spark, tmp_path):
    path = tmp_path / "corpus.txt"
    path.write_text("我 爱 北京\n", encoding="gbk")
    with pytest.raises(hancut.HancutError, match="not UTF-8"):
        hancut.spark.train(spark.read.text(str(path)), "value")


def test_another_encoding_is_refused_beyond_the_sample_too(spark):
    rows = frame_of(spark, [["我".encode("gbk")]], "array<binary>")
    with pytest.raises(hancut.HancutError, match="not UTF-8"):
        hancut.spark.train(rows, rows.text.cast(WORDS))


CONNECT_CLIENT = """
import json, sys

# What the package pyspark-client lacks. PySpark looks for the first to tell which it is.
sys.modules["pyspark.core"] = sys.modules["py4j"] = None
import hancut.spark
from pyspark.sql import SparkSession

address, path = sys.argv[1:]
spark = SparkSession.builder.remote(address).getOrCreate()
frame = spark.createDataFrame([("我/r 爱/v 北京/ns",), (None,)], "text string")
hancut.spark.train(frame, "text", pos=True).save(path)
segmenter = hancut.Segmenter(path)
frame = spark.createDataFrame([("我爱北京",)], "text string")
columns = hancut.spark.cut("text", segmenter), hancut.spark.tag("text", segmenter)
print(json.dumps(frame.select(*columns).first()))
spark.stop()
"""


def test_a_connect_client_trains_cuts_and_tags(spark, tmp_path):
    pytest.importorskip("grpc", reason="pyspark[connect] is not installed")
    address = f"sc://127.0.0.1:{spark.conf.get('spark.connect.grpc.binding.port')}"
    script = tmp_path / "client.py"  # Under `python -c`, PySpark thinks that its doctests run.
    script.write_text(CONNECT_CLIENT, encoding="utf-8")
    command = [sys.executable, script, address, tmp_path / "remote"]
    environment = os.environ | {"PYSPARK_PYTHON": sys.executable}
    words, tagged = json.loads(subprocess.check_output(command, env=environment))
    pairs = [("我", "r"), ("爱", "v"), ("北京", "ns")]
    assert (words, list(map(tuple, tagged))) == (["我", "爱", "北京"], pairs)
    expected = hancut.train([pairs], "hmm", pos=True)
    assert (tmp_path / "remote").read_bytes() == file_of(expected, tmp_path / "local")
