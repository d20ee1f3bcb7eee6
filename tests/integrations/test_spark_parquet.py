"""Parquet from Spark, through the command line, back to Spark."""

import pytest
from click.testing import CliRunner

from hancut.cli import main

pytest_plugins = ["tests.spark_cluster"]

TIMES = ["9999-12-31 23:59:59.999999", "1969-12-31 23:59:59.5", "1901-01-01 00:00:00"]


@pytest.mark.parametrize(
    ("command", "other_time", "added"),
    [
        (["cut"], "timestamp", "array<string>"),
        (
            ["tokenize", "--confidence"],
            "timestamp_ntz",
            "array<struct<text:string,start:bigint,end:bigint,confidence:double>>",
        ),
    ],
)
def test_a_round_trip_adds_one_column_and_changes_no_other(
    spark, tmp_path, command, other_time, added
):
    rows = ", ".join(f"('{time}')" for time in TIMES)
    spark.sql(
        f"select '我 你' text, timestamp(t) at, array(timestamp(t)) nested, cast(t as {other_time})"
        f" other, 1.25 price from values {rows} as times(t)"
    ).coalesce(1).write.parquet(str(tmp_path / "in"))
    [part], output = tmp_path.glob("in/*.parquet"), str(tmp_path / "out.parquet")
    arguments = [*command, str(part), "-c", "text", "--into", "new", "-o", output]
    assert CliRunner().invoke(main, arguments, catch_exceptions=False).exit_code == 0

    before, after = spark.read.parquet(str(part)), spark.read.parquet(output)
    assert after.dtypes == [*before.dtypes, ("new", added)]
    shown = [f"string({name})" for name in before.columns]
    expected = [(*row, 2) for row in before.selectExpr(*shown).collect()]
    assert [tuple(row) for row in after.selectExpr(*shown, "size(new)").collect()] == expected
    assert [row[1] for row in expected] == TIMES
