import re
from pathlib import Path

import pytest

import hancut

pytest.importorskip("pyspark", reason="PySpark is not installed")

pytest_plugins = ["tests.spark_cluster"]
pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")

PAGE = Path(__file__).parents[2] / "docs" / "keywords.md"


def test_the_recipe_in_the_docs_gives_the_counts_of_one_process(spark):
    texts = ["熊猫，竹子，熊猫。", None, "熊貓在北京", "熊猫"]
    rows = spark.sparkContext.parallelize([(text,) for text in texts], 3)
    names = {"__name__": "__main__", "frame": spark.createDataFrame(rows, "text string")}
    exec(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[-1], names)
    counts = [tuple(row) for row in names["counts"].collect()]
    assert counts[0] == ("熊猫", 3)
    assert dict(counts) == hancut.count(texts, fold=False)
