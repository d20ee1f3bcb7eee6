"""Analyses the columns of Spark DataFrames, and trains a counted HMM on one.

Only the DataFrame interface is used, which is all that Spark Connect has.
"""

try:
    from hancut.spark.columns import cut, entities, index_terms, tag
    from hancut.spark.training import train
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.spark needs PySpark: pip install 'hancut[spark]'") from error

__all__ = ["cut", "entities", "index_terms", "tag", "train"]
