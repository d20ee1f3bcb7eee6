"""Counts what a segmentation got right: words, character states and tags."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from hancut.evaluation.compare import crossings, word_spans
from hancut.sentence import Sentence
from hancut.states import STATES, word_states


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


@dataclass(frozen=True)
class Score:
    """Precision, recall and F1, each between 0 and 1, and the counts behind them."""

    correct: int
    gold: int
    predicted: int

    @property
    def precision(self) -> float:
        return _share(self.correct, self.predicted) or 0.0

    @property
    def recall(self) -> float:
        return _share(self.correct, self.gold) or 0.0

    @property
    def f1(self) -> float:
        return _share(2 * self.correct, self.gold + self.predicted) or 0.0

    def to_dict(self) -> dict[str, Any]:
        names = ("precision", "recall", "f1", "correct", "gold", "predicted")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Evaluation(Score):
    """The score of the words, with the finer measures. One that cannot be taken is None."""

    sentences: int
    crossing_words: int
    """How many predicted words overlap a gold word without either holding the other."""
    confusion: dict[str, dict[str, int]]
    """Numbers of characters, as `confusion[gold_state][predicted_state]`."""
    oov_rate: float | None
    """The share of gold words that are out of the vocabulary."""
    oov_recall: float | None
    iv_recall: float | None
    tagging: Score | None
    """The score of words that have both the right span and the right tag."""
    tag_accuracy: float | None
    """The share of rightly cut words whose tag is right too."""

    @property
    def crossing(self) -> float:
        """Crossing words per 1,000 gold words. They are wrong under almost any standard."""
        return _share(1000 * self.crossing_words, self.gold) or 0.0

    @property
    def states(self) -> dict[str, Score]:
        """The score of each of B, M, E and S."""
        rows = self.confusion
        return {
            state: Score(row[state], sum(row.values()), sum(r[state] for r in rows.values()))
            for state, row in rows.items()
        }

    @property
    def state_accuracy(self) -> float:
        """The share of characters given the right state."""
        scores = self.states.values()
        return _share(sum(s.correct for s in scores), sum(s.gold for s in scores)) or 0.0

    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain values that JSON can hold."""
        return super().to_dict() | {
            "sentences": self.sentences,
            "crossing": self.crossing,
            "crossing_words": self.crossing_words,
            "oov_rate": self.oov_rate,
            "oov_recall": self.oov_recall,
            "iv_recall": self.iv_recall,
            "state_accuracy": self.state_accuracy,
            "states": {state: score.to_dict() for state, score in self.states.items()},
            "confusion": {state: dict(row) for state, row in self.confusion.items()},
            "tagging": self.tagging and self.tagging.to_dict() | {"accuracy": self.tag_accuracy},
        }


def score(
    pairs: Iterable[tuple[Sentence, Sentence]], is_known: Callable[[str], bool] | None = None
) -> Evaluation:
    """Score (gold, predicted) pairs of sentences, each pair having the same text."""
    tally = _Tally()
    for gold, predicted in pairs:
        tally.add(gold, predicted)
    correct, total = tally.found_words.total(), tally.gold_words.total()
    oov_rate = oov_recall = iv_recall = None
    if is_known is not None:
        unknown = [word for word in tally.gold_words if not is_known(word)]
        oov_total = sum(tally.gold_words[word] for word in unknown)
        oov_correct = sum(tally.found_words[word] for word in unknown)
        oov_rate = _share(oov_total, total)
        oov_recall = _share(oov_correct, oov_total)
        iv_recall = _share(correct - oov_correct, total - oov_total)
    tagging = Score(tally.right_tags, tally.gold_tags, tally.predicted_tags)
    return Evaluation(
        correct=correct,
        gold=total,
        predicted=tally.predicted_words,
        sentences=tally.sentences,
        crossing_words=tally.crossing_words,
        confusion={g: {p: tally.states[g, p] for p in STATES} for g in STATES},
        oov_rate=oov_rate,
        oov_recall=oov_recall,
        iv_recall=iv_recall,
        tagging=tagging if tagging.gold else None,
        tag_accuracy=_share(tally.right_tags, tally.compared_tags),
    )


class _Tally:
    """Running counts. Whatever the gold leaves unmarked or untagged is neither right nor wrong."""

    def __init__(self) -> None:
        self.sentences = self.predicted_words = self.crossing_words = 0
        self.gold_tags = self.predicted_tags = self.compared_tags = self.right_tags = 0
        self.gold_words: Counter[str] = Counter()
        self.found_words: Counter[str] = Counter()
        self.states: Counter[tuple[str, str]] = Counter()

    def add(self, gold: Sentence, predicted: Sentence) -> None:
        self.sentences += 1
        index_of = {span: index for index, span in enumerate(word_spans(predicted.words))}
        marked = [index for index in range(len(gold.words)) if index not in gold.unmarked]
        spans = word_spans(gold.words)
        matches = {index: index_of[spans[index]] for index in marked if spans[index] in index_of}
        self.gold_words.update(gold.words[index] for index in marked)
        self.found_words.update(gold.words[index] for index in matches)
        self.predicted_words += _count_overlapping(predicted, gold, marked)
        self.crossing_words += len({word for word, _ in crossings(gold, predicted)})
        self.states.update(zip(_states(gold), _states(predicted), strict=True))
        if gold.tags and predicted.tags:
            tagged = [index for index in marked if gold.tags[index]]
            compared = [index for index in tagged if index in matches]
            self.gold_tags += len(tagged)
            self.predicted_tags += _count_overlapping(predicted, gold, tagged)
            self.compared_tags += len(compared)
            self.right_tags += sum(gold.tags[i] == predicted.tags[matches[i]] for i in compared)


def _states(sentence: Sentence) -> str:
    return "".join(
        "?" * len(word) if index in sentence.unmarked else word_states(len(word))
        for index, word in enumerate(sentence.words)
    )


def _count_overlapping(predicted: Sentence, gold: Sentence, indices: list[int]) -> int:
    """How many predicted words share a character with the gold words at `indices`."""
    if len(indices) == len(gold.words):
        return len(predicted.words)
    spans = word_spans(gold.words)
    covered = {offset for index in indices for offset in range(*spans[index])}
    return sum(not covered.isdisjoint(range(*span)) for span in word_spans(predicted.words))
