"""Scores entities against a gold corpus: one is right if its span and its label both are."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from hancut.corpus.entities import EntityCorpus, read_entities
from hancut.errors import HancutError
from hancut.evaluation.compare import check_same_text
from hancut.evaluation.scores import Score
from hancut.sentence import Named


class _Entity(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def label(self) -> str: ...


class _Finder(Protocol):
    def entities(self, text: str, /) -> Iterable[_Entity]: ...


@dataclass(frozen=True)
class EntityEvaluation(Score):
    """The score of all entities whose label the gold uses."""

    sentences: int
    labels: dict[str, Score]
    """The score of each of the gold's labels, commonest first."""
    unscored: dict[str, int]
    """How many entities were found with each label that the gold does not use."""

    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain values that JSON can hold."""
        return super().to_dict() | {
            "sentences": self.sentences,
            "labels": {label: score.to_dict() for label, score in self.labels.items()},
            "unscored": dict(self.unscored),
        }


def evaluate_entities(
    segmenter: _Finder, gold: EntityCorpus, *, encoding: str | None = None
) -> EntityEvaluation:
    """Score `segmenter` on the texts of `gold`, which is anything that `read_entities` takes."""
    if not hasattr(segmenter, "entities"):
        raise TypeError(
            f"expected a Segmenter, not {type(segmenter).__name__}: pass hancut.Segmenter(model)"
        )
    corpus = read_entities(gold, encoding=encoding)
    return score_entities((named, predict_entities(segmenter, named)) for named in corpus)


def evaluate_entity_output(
    output: EntityCorpus, gold: EntityCorpus, *, encoding: str | None = None
) -> EntityEvaluation:
    """Score another tool's `output`, which must hold the texts of `gold` in the same order."""
    corpus, predictions = (read_entities(side, encoding=encoding) for side in (gold, output))
    check_same_text([named.text for named in corpus], [named.text for named in predictions])
    return score_entities(zip(corpus, predictions, strict=True))


def predict_entities(segmenter: _Finder, gold: Named) -> Named:
    """What `segmenter` finds in the text of `gold`."""
    return Named(gold.text, [(e.start, e.end, e.label) for e in segmenter.entities(gold.text)])


def score_entities(pairs: Iterable[tuple[Named, Named]]) -> EntityEvaluation:
    """Score (gold, predicted) pairs, each pair having the same text."""
    correct, expected, found = Counter[str](), Counter[str](), Counter[str]()
    sentences = 0
    for gold, predicted in pairs:
        sentences += 1
        expected.update(label for _, _, label in gold.entities)
        found.update(label for _, _, label in predicted.entities)
        correct.update(label for _, _, label in set(gold.entities) & set(predicted.entities))
    if not expected:
        raise HancutError("the gold corpus holds no entities to score")
    return EntityEvaluation(
        correct=correct.total(),
        gold=expected.total(),
        predicted=sum(found[label] for label in expected),
        sentences=sentences,
        labels={
            label: Score(correct[label], n, found[label]) for label, n in expected.most_common()
        },
        unscored={label: n for label, n in found.most_common() if label not in expected},
    )
