"""Prints evaluations, as tables or as JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from hancut.cli._output import print_json, print_table
from hancut.evaluation import EntityEvaluation, Evaluation, Score
from hancut.reports.evaluation import Side
from hancut.reports.text import printable


def print_sides(sides: Sequence[Side[Any, Any]], as_json: bool) -> None:
    """The results of one side, or of one and the side that it is set against."""
    if as_json:
        first, *second = (side.result.to_dict() for side in sides)
        print_json(first | {"against": second[0]} if second else first)
        return
    for heading, side in zip(["Model", "\nAgainst"], sides, strict=False):
        if len(sides) > 1:
            print(f"{heading}: {side.name}\n")
        if isinstance(side.result, EntityEvaluation):
            _print_entities(side.result)
        else:
            _print_words(side.result)


def _print_entities(result: EntityEvaluation) -> None:
    _print_scores([("Entities", result), *result.labels.items()])
    if result.unscored:
        found = (f"{printable(label)} ({count:,})" for label, count in result.unscored.items())
        print(f"\nNot in the gold, so not scored: {', '.join(found)}")


def _print_words(result: Evaluation) -> None:
    scores: dict[str, Score] = {"Words": result}
    if result.tagging:
        scores["Words with tags"] = result.tagging
    scores |= {f"State {state}": score for state, score in result.states.items()}
    _print_scores(scores.items())
    print()
    shares = {
        "Out-of-vocabulary rate": result.oov_rate,
        "Out-of-vocabulary recall": result.oov_recall,
        "In-vocabulary recall": result.iv_recall,
        "Character state accuracy": result.state_accuracy,
        "Tag accuracy on right words": result.tag_accuracy,
    }
    rows = [[name, _percent(share)] for name, share in shares.items() if share is not None]
    counts = [
        ["Crossing words per 1,000", f"{result.crossing:.2f}"],
        ["Crossing words", f"{result.crossing_words:,}"],
        ["Sentences", f"{result.sentences:,}"],
    ]
    print_table(["", ""], counts + rows)
    print()
    print_table(
        ["Gold \\ predicted", *result.confusion],
        ([state, *(f"{n:,}" for n in row.values())] for state, row in result.confusion.items()),
    )


def _print_scores(scores: Iterable[tuple[str, Score]]) -> None:
    print_table(
        ["", "Precision", "Recall", "F1", "Gold", "Predicted"],
        (
            [name, *map(_percent, (s.precision, s.recall, s.f1)), f"{s.gold:,}", f"{s.predicted:,}"]
            for name, s in scores
        ),
    )


def _percent(share: float) -> str:
    return f"{share:.2%}"
