"""The same Spark job with hancut.spark.cut and with a jieba UDF, on two local executors.

Both jobs are timed warm. hancut's is the best of three runs, which also lets the JVM compile the
code that both use; jieba's is run once, after those. The variable CHARACTERS sets the size.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from corpora import PEOPLES_DAILY, read_texts
from harness import data_folder, print_table, race
from pyspark.sql import Column, SparkSession, functions

import hancut
import hancut.spark

EXECUTORS = 2
CHARACTERS = int(os.environ.get("CHARACTERS", 40_000_000))


def start_cluster() -> SparkSession:
    os.environ.update(
        SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_HOSTNAME="127.0.0.1", PYSPARK_PYTHON=sys.executable
    )
    settings = {
        "spark.master": f"local-cluster[{EXECUTORS},1,1024]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.executorEnv.PYTHONPATH": str(Path(hancut.__file__).parent.parent),
    }
    return SparkSession.builder.config(map=settings).getOrCreate()


def jieba_cut(text):  # Spark would take type hints for those of a pandas UDF.
    import jieba

    return jieba.lcut(text)


def write_rows(lines: list[str], characters: int, folder: Path) -> int:
    """Write a file for each executor, and return the characters written."""
    repeats = max(1, round(characters / EXECUTORS / sum(map(len, lines))))
    folder.mkdir()
    for number in range(EXECUTORS):
        table = pa.table({"text": lines * repeats})
        pq.write_table(table, folder / f"{number}.parquet", use_dictionary=False)
    return EXECUTORS * repeats * sum(map(len, lines))


def main() -> None:
    lines = read_texts(data_folder(__doc__) / PEOPLES_DAILY)
    spark = start_cluster()

    def count_words(folder: Path, words: Column) -> None:
        spark.read.parquet(str(folder)).select(functions.sum(functions.size(words))).collect()

    jobs = {
        "hancut.spark.cut": (hancut.spark.cut("text"), 3),
        "hancut.spark.cut, coarse": (hancut.spark.cut("text", hancut.Segmenter(coarse=True)), 2),
        "hancut.spark.entities": (hancut.spark.entities("text"), 2),
        "jieba UDF": (functions.udf(jieba_cut, "array<string>")("text"), 1),
    }
    with tempfile.TemporaryDirectory() as scratch:
        small, full = Path(scratch, "small"), Path(scratch, "full")
        write_rows(lines[:1000], 0, small)
        characters = write_rows(lines, CHARACTERS, full)
        seconds = {}
        for name, (words, rounds) in jobs.items():
            count_words(small, words)  # Starts the workers, and loads the model or dictionary.
            seconds |= race({name: partial(count_words, full, words)}, rounds)
    spark.stop()

    print(f"Reading {characters / 1e6:.0f} million characters of Parquet and counting their words")
    print_table(
        ["Job", "Seconds", "Million characters a second", "Times jieba's speed"],
        (
            [name, taken, characters / taken / 1e6, seconds["jieba UDF"] / taken]
            for name, taken in seconds.items()
        ),
    )


if __name__ == "__main__":
    main()
