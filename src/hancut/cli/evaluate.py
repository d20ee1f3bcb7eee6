"""`hancut evaluate`: scores a model, or another tool's output, against a gold corpus."""

from collections.abc import Sequence

import click

from hancut.cli._files import check_outputs, corpus_files, input_files
from hancut.cli._options import (
    encoding_option,
    format_option,
    load_segmenter,
    named_file,
    segmenter_options,
)
from hancut.cli._output import print_json, print_table
from hancut.corpus import read_corpus
from hancut.evaluation import Evaluation, Score, evaluate, evaluate_output, predict
from hancut.files.text import write_text
from hancut.reports.evaluation import Side, evaluation_page


@click.command()
@click.argument("gold", nargs=-1, type=click.Path(allow_dash=True))
@segmenter_options
@click.option(
    "--predicted",
    type=click.Path(allow_dash=True),
    metavar="FILE",
    help="Score this output of another tool instead of a model.",
)
@click.option(
    "--vocabulary",
    type=click.Path(),
    metavar="FILE",
    help="The words that count as known. By default, those that the model knows.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores between 0 and 1.")
@click.option("--against", metavar="MODEL", help="Also score this model, without the user words.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False),
    callback=named_file,
    metavar="FILE",
    help="Also write a self-contained report, with the commonest mistakes in context.",
)
@format_option(subject="GOLD")
@format_option("--predicted-format", "the --predicted file")
@encoding_option
def command(
    gold: tuple[str, ...],
    model: str,
    user_words: tuple[str, ...],
    predicted: str | None,
    vocabulary: str | None,
    as_json: bool,
    against: str | None,
    html: str | None,
    format: str | None,
    predicted_format: str | None,
    encoding: str | None,
) -> None:
    """Score a model against a segmented corpus.

    GOLD is any number of files and folders; with none, standard input is read.
    """
    if predicted is not None and (model != "default" or user_words):
        raise click.UsageError("--predicted scores a file, so it takes no --model or --user-words")
    files, outputs = input_files(gold), [] if predicted is None else input_files([predicted])
    if "-" in files and "-" in outputs:
        raise click.UsageError("GOLD and --predicted cannot both be standard input")
    check_outputs([html, None], [*files, *outputs, model, *user_words, against, vocabulary])
    sentences = read_corpus(corpus_files(gold), format=format, encoding=encoding)

    def try_model(name: str, word_files: Sequence[str]) -> Side:
        segmenter = load_segmenter(name, word_files)
        return Side(
            " + ".join(click.format_filename(part, shorten=True) for part in [name, *word_files]),
            evaluate(segmenter, sentences, vocabulary=vocabulary),
            [predict(segmenter, sentence) for sentence in sentences] if html else [],
        )

    if predicted is None:
        sides = [try_model(model, user_words)]
    else:
        output = read_corpus(predicted, format=predicted_format, encoding=encoding)
        result = evaluate_output(output, sentences, vocabulary=vocabulary)
        sides = [Side(click.format_filename(predicted, shorten=True), result, output)]
    if against:
        sides.append(try_model(against, ()))
    if html:
        write_text([evaluation_page(sentences, sides)], html)
    _print_sides(sides, as_json)


def _print_sides(sides: list[Side], as_json: bool) -> None:
    if as_json:
        first, *second = (side.result.to_dict() for side in sides)
        print_json(first | {"against": second[0]} if second else first)
    elif len(sides) == 1:
        _print_tables(sides[0].result)
    else:
        for heading, side in zip(["Model", "\nAgainst"], sides, strict=True):
            print(f"{heading}: {side.name}\n")
            _print_tables(side.result)


def _print_tables(result: Evaluation) -> None:
    scores: dict[str, Score] = {"Words": result}
    if result.tagging:
        scores["Words with tags"] = result.tagging
    scores |= {f"State {state}": score for state, score in result.states.items()}
    print_table(
        ["", "Precision", "Recall", "F1", "Gold", "Predicted"],
        (
            [name, *map(_percent, (s.precision, s.recall, s.f1)), f"{s.gold:,}", f"{s.predicted:,}"]
            for name, s in scores.items()
        ),
    )
    print()
    shares = {
        "Out-of-vocabulary rate": result.oov_rate,
        "Out-of-vocabulary recall": result.oov_recall,
        "In-vocabulary recall": result.iv_recall,
        "Character state accuracy": result.state_accuracy,
        "Tag accuracy on right words": result.tag_accuracy,
    }
    rows = [[name, _percent(share)] for name, share in shares.items() if share is not None]
    print_table(["", ""], [["Sentences", f"{result.sentences:,}"], *rows])
    print()
    print_table(
        ["Gold \\ predicted", *result.confusion],
        ([state, *(f"{n:,}" for n in row.values())] for state, row in result.confusion.items()),
    )


def _percent(share: float) -> str:
    return f"{share:.2%}"
