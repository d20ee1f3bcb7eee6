"""Finds the scale at which a model's confidence matches how often it is right."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from hancut.evaluation import word_spans
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.decode.posteriors import word_confidences
from hancut.model import Model
from hancut.sentence import Sentence

_MOST_CHARACTERS = 100_000
_WIDEST_FACTOR = 16  # between the model's scale and any that is tried
_HALVINGS = 9


def calibrate(model: Model, sentences: Iterable[Sentence]) -> float:
    """The `points_per_nat` that gives word confidence the least log loss on held-out sentences."""
    segmenter = Decoder(model)
    sample = _sample([sentence for sentence in sentences if not sentence.unmarked])
    if not sample:
        return model.points_per_nat
    texts = ["".join(sentence.words) for sentence in sample]
    is_right = np.fromiter(chain.from_iterable(judge(segmenter, s) for s in sample), bool)
    # As in Platt scaling, a few sentences without an error do not prove certainty.
    right, wrong = is_right.sum(), (~is_right).sum()
    targets = np.where(is_right, (right + 1) / (right + 2), 1 / (wrong + 2))

    def loss(points_per_nat: float) -> float:
        found = chain.from_iterable(word_confidences(segmenter, t, points_per_nat) for t in texts)
        confidence = np.fromiter(found, float).clip(1e-6, 1 - 1e-6)
        return -float(np.sum(targets * np.log(confidence) + (1 - targets) * np.log1p(-confidence)))

    best = loss(model.points_per_nat), model.points_per_nat
    for halving in range(1, _HALVINGS):
        factor = _WIDEST_FACTOR ** (0.5**halving)
        best = min(best, *((loss(scale), scale) for scale in (best[1] * factor, best[1] / factor)))
    return round(best[1], 3)


def judge(segmenter: Decoder, gold: Sentence) -> Iterator[bool]:
    """Whether each word that `segmenter` finds in the text of `gold` is one of its words."""
    spans = set(word_spans(gold.words))
    return (span in spans for span in word_spans(segmenter.cut("".join(gold.words))))


def _sample(sentences: list[Sentence]) -> list[Sentence]:
    characters = sum(len(word) for sentence in sentences for word in sentence.words)
    return sentences[:: 1 + characters // _MOST_CHARACTERS]
