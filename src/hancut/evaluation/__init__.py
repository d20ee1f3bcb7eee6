"""Scores a segmenter, or another tool's output, against a gold corpus."""

from hancut.evaluation.compare import Difference, crossings, differences, word_spans
from hancut.evaluation.entities import (
    EntityEvaluation,
    evaluate_entities,
    evaluate_entity_output,
    predict_entities,
    score_entities,
)
from hancut.evaluation.run import evaluate, evaluate_output, predict
from hancut.evaluation.scores import Evaluation, Score, score

__all__ = [
    "Difference",
    "EntityEvaluation",
    "Evaluation",
    "Score",
    "crossings",
    "differences",
    "evaluate",
    "evaluate_entities",
    "evaluate_entity_output",
    "evaluate_output",
    "predict",
    "predict_entities",
    "score",
    "score_entities",
    "word_spans",
]
