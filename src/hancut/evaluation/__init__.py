"""Scores a segmenter, or another tool's output, against a gold corpus."""

from hancut.evaluation.compare import Difference, differences, word_spans
from hancut.evaluation.run import evaluate, evaluate_output, predict
from hancut.evaluation.scores import Evaluation, Score, score

__all__ = [
    "Difference",
    "Evaluation",
    "Score",
    "differences",
    "evaluate",
    "evaluate_output",
    "predict",
    "score",
    "word_spans",
]
