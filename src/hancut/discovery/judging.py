"""Weighs the evidence for each string by itself: is it worth having as a user word?"""

import re
from typing import NamedTuple

import numpy as np

from hancut.analysis.terms import load_stop_words
from hancut.discovery import names
from hancut.discovery.survey import Evidence, Flags, Measures
from hancut.idf import IDF
from hancut.kernels.decode.decoder import Decoder

_LEAST_SCORE = 0.5
_LEAST_IDF = 8  # Any text has the words below this, so they say nothing of a collection.
_FIGURE = "[〇零一二两三四五六七八九十百千万亿]"
_NUMBER = re.compile(f"[第之]?{_FIGURE}{{2,}}.?|第.+|{_FIGURE}.")
_ECHO = re.compile(r"(.)\1{2,}")


class Verdicts(NamedTuple):
    rows: list[int]
    """Those of the strings that are wanted, best first."""
    scores: Measures
    """How much each string behaves like a word."""
    is_person: Flags


def judge(segmenter: Decoder, evidence: Evidence) -> Verdicts:
    """A string that the model lacks must look like a word. One that it knows must go wrong."""
    model, stop_words, idf = segmenter.model, load_stop_words(), IDF.load()
    vocabulary, counts = model.vocabulary(), evidence.counts
    scores, (labels, is_person) = _scores(evidence), names.label(segmenter, evidence)
    is_word = scores >= _LEAST_SCORE
    if_new = is_word & _has_edges(evidence)
    is_seldom_a_part = 10 * (counts - evidence.free) <= counts
    is_miscut = is_seldom_a_part & is_word & _is_miscut(evidence)
    is_needed = names.is_missed_and_long(evidence, labels) | is_seldom_a_part & (
        names.is_missed(evidence, labels, is_person) | _is_title(evidence)
    )
    is_name, is_measure = 2 * evidence.named > counts, 2 * evidence.counted > counts

    def is_phrase(string: str) -> bool:
        """也可以 and 过程中: a function word beside a common one."""
        halves = (string[0], string[1:]), (string[-1], string[:-1])
        return any(a in stop_words and len(b) > 1 and idf[b] < _LEAST_IDF for a, b in halves)

    def is_split_on_purpose(string: str) -> bool:
        """Lexicons list 不敢 and 喝啤酒."""
        if string[0] in stop_words or string[-1] in stop_words:
            return True
        parts = segmenter.tag(string) if model.tags and len(string) > 2 else []
        return len(parts) > 1 and parts[0][1] == "v"

    def weight(row: int) -> float:
        """By the occurrences that it is good for, or 0."""
        string, good_for = evidence.strings[row], counts[row]
        if _ECHO.fullmatch(string) or (idf[string] < _LEAST_IDF and not is_person[row]):
            return 0
        if not is_name[row] and (is_measure[row] or _NUMBER.fullmatch(string)):
            return 0
        if not is_name[row] and not is_person[row] and is_phrase(string):
            return 0
        if model.fold(string) not in vocabulary:
            is_wanted = if_new[row] or is_needed[row]
        else:
            is_wanted = is_needed[row] or (is_miscut[row] and not is_split_on_purpose(string))
            good_for -= evidence.whole[row] if labels[row] == names.NO_LABEL else 0
        return float(is_wanted and max(scores[row], 0.01) * np.sqrt(np.log1p(good_for)))

    breaks_names = (labels == names.NO_LABEL) & (4 * evidence.straddling >= counts)
    is_harmful = breaks_names | (evidence.overrides > 0)
    rows = np.flatnonzero((if_new | is_miscut | is_needed) & ~is_harmful).tolist()
    weights = {row: worth for row in rows if (worth := weight(row))}
    return Verdicts(sorted(weights, key=weights.__getitem__, reverse=True), scores, is_person)


def _scores(evidence: Evidence) -> Measures:
    counts, whole, lengths = evidence.counts, evidence.whole, evidence.lengths
    # A long name is several fine words, unless the model says otherwise.
    named = np.minimum(names.votes(evidence).sum(axis=1), np.where(lengths > 3, whole, counts))
    is_long_word = (2 * whole > counts) & ((lengths == 4) | (named > 0))
    # Any phrase can fill a clause, and a stock one does so again and again.
    recurrences = np.minimum(counts, counts - evidence.bare + 2)
    log_odds = (
        3.5 * evidence.apart
        + 4 * evidence.cohesion
        + 2.4 * np.log(evidence.variety)
        # The model repeats its own mistakes, so its doubt counts for less as a string recurs.
        + 3.5 * np.log(evidence.joined + 1e-9) / np.sqrt(recurrences)
        + 0.5 * (whole > 0)
        # Glued to all kinds of neighbours it is a word that the model misses; to few, a fragment.
        - 4 * evidence.inside / counts * (1 - evidence.variety)
        + 2 * named / counts
        + (named > 0)
        # A character that is often a word, such as 的, sticks to many strings by chance.
        - np.log1p(evidence.loose_edge * 10_000)
        # Long strings are mostly phrases.
        + np.select([lengths == 2, lengths == 3, is_long_word], [0, -1.3, -2.5], -5.5)
    )
    return np.array(1 / (1 + np.exp(-log_odds)))


def _has_edges(evidence: Evidence) -> Flags:
    """红色光 recurs, but mostly runs into another word, as in 红色光幕."""
    is_often_whole = 3 * evidence.whole > evidence.split
    return np.array(is_often_whole | (5 * evidence.crossed <= 2 * evidence.counts))


def _is_miscut(evidence: Evidence) -> Flags:
    """Words that the model keeps splitting, and the collection's topics that it cuts across."""
    counts, split = evidence.counts, evidence.split
    keeps_splitting = (counts >= 3) & (3 * split >= counts) & (evidence.cohesion > 0.5)
    is_topic = (counts >= 8) & (evidence.density > 1e-4) & (evidence.cohesion > 0.25)
    wrong = split + evidence.crossed
    return np.array(keeps_splitting | is_topic & (wrong >= 2) & (50 * wrong >= counts))


def _is_title(evidence: Evidence) -> Flags:
    """上人 always follows the same name, yet is cut now one way and now another."""
    counts = evidence.counts
    wavers = (counts >= 8) & (5 * np.minimum(evidence.whole, evidence.split) >= counts)
    is_attached = (evidence.variety_before < 0.4) & (evidence.variety_after > 0.5)
    return np.array(wavers & is_attached & (evidence.lengths == 2) & (evidence.counted == 0))
