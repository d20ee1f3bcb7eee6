"""`hancut evaluate`: scores a model, or another tool's output, against a gold corpus."""

import click

from hancut.cli._options import (
    corpus_files,
    encoding_option,
    format_option,
    load_segmenter,
    segmenter_options,
)
from hancut.cli._output import print_json, print_table
from hancut.evaluation import Evaluation, Score, evaluate, evaluate_output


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
    format: str | None,
    predicted_format: str | None,
    encoding: str | None,
) -> None:
    """Score a model against a segmented corpus.

    GOLD is any number of files and folders; with none, standard input is read.
    """
    files = corpus_files(gold)
    if predicted is None:
        segmenter = load_segmenter(model, user_words)
        result = evaluate(segmenter, files, vocabulary=vocabulary, format=format, encoding=encoding)
    elif model != "default" or user_words:
        raise click.UsageError("--predicted scores a file, so it takes no --model or --user-words")
    else:
        result = evaluate_output(
            predicted,
            files,
            vocabulary=vocabulary,
            format=format,
            output_format=predicted_format,
            encoding=encoding,
        )
    if as_json:
        print_json(result.to_dict())
    else:
        _print_tables(result)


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
