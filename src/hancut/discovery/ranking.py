"""Runs the two passes, and weighs their evidence."""

import re
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hancut.discovery.blocks import replayable
from hancut.discovery.candidates import nominate
from hancut.discovery.survey import Measures, Survey
from hancut.files.raw import RawText, read_raw
from hancut.kernels.decode.decoder import Decoder

_LEAST_SCORE = 0.4
_MOSTLY = 0.75
_NUMBER = re.compile("[第之]?[〇零一二两兩三四五六七八九十百千万萬亿億]{2,}.?|第.+")


class NewWord(NamedTuple):
    word: str
    occurrences: int
    example: str
    score: float
    """Between 0 and 1: how much the string behaves like a word."""


def discover(
    segmenter: Decoder, raw: RawText, *, min_count: int = 2, encoding: str | None = None
) -> list[NewWord]:
    """The repeated words of `raw` that neither the model nor the user words hold, best first."""
    model, given = segmenter.model, segmenter.user_words()

    def is_new(word: str) -> bool:
        return not (
            word in given or model.fold(word) in model.vocabulary() or _NUMBER.fullmatch(word)
        )

    with replayable(segmenter, read_raw(raw, encoding)) as blocks:
        survey = Survey(nominate(blocks(), is_new))
        for block in blocks():
            survey.add(block)
    scores, counts = _scores(survey), survey.counts
    rows = np.flatnonzero((scores >= _LEAST_SCORE) & (counts >= min_count))
    rows = rows[np.argsort(-scores[rows] * np.sqrt(np.log1p(counts[rows])), kind="stable")]
    found = [
        NewWord(survey.words[row], int(counts[row]), survey.examples[row], float(scores[row]))
        for row in rows
    ]
    return _without_fragments(found)


def _without_fragments(found: list[NewWord]) -> list[NewWord]:
    """Drop each word that occurs mostly inside a longer one of the list."""
    inside: dict[str, int] = {}
    for new in found:
        for start, end in combinations(range(len(new.word) + 1), 2):
            if (part := new.word[start:end]) != new.word:
                inside[part] = max(inside.get(part, 0), new.occurrences)
    return [new for new in found if inside.get(new.word, 0) < _MOSTLY * new.occurrences]


def _scores(survey: Survey) -> Measures:
    evidence = survey.evidence()
    lengths = np.array([len(word) for word in survey.words])
    log_odds = (
        3.5 * evidence.apart
        + 4 * evidence.cohesion
        + 1.8 * np.log(evidence.variety)
        # The model repeats its own mistakes, so its doubt counts for less as a string recurs.
        + 3.5 * np.log(evidence.joined + 1e-9) / np.sqrt(survey.counts)
        # A character that is often a word, such as 的, sticks to many strings by chance.
        - np.log1p(evidence.loose_edge * 10_000)
        # Long strings are mostly phrases.
        + np.select([lengths == 2, lengths == 3], [1, -0.5], -4.5)
    )
    return np.array(1 / (1 + np.exp(-log_odds)))
