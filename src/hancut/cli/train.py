"""`hancut train`: learns a model from a corpus of words or of entities."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import click
from rich.progress import Progress, TaskID

import hancut
from hancut.cli._annotation import word_corpus_files
from hancut.cli._files import check_outputs, corpus_files, input_files
from hancut.cli._options import (
    encoding_option,
    format_option,
    named_file,
    read_side_file,
    refuse_unused,
)
from hancut.cli._output import console, tell
from hancut.model import Model
from hancut.training import METHODS, train
from hancut.wordlist import read_word_list

_FOR_WORDS = ("method", "pos", "lexicon", "alpha", "format")


@click.command()
@click.argument("corpus", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False),
    callback=named_file,
    help="The model to write.",
)
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default=METHODS[0],
    show_default=True,
    help="hmm is the counted textbook model.",
)
@click.option("--pos", is_flag=True, help="Learn the corpus's tags too.")
@click.option("--entities", is_flag=True, help="Learn the corpus's entities, instead of words.")
@click.option(
    "--lexicon",
    multiple=True,
    type=click.Path(),
    help="A word list to learn from. May be repeated.",
)
@click.option("--from", "base", metavar="MODEL", help="Continue from this model, such as default.")
@click.option(
    "--dev", type=click.Path(), help="Score on this corpus, and not on a part that is held out."
)
@click.option("--epochs", type=click.IntRange(min=1), help="Passes over the corpus.")
@click.option("--alpha", default=0.1, show_default=True, help="What --method hmm adds to counts.")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63),
    default=0,
    show_default=True,
    help="The same seed gives the same model.",
)
@format_option()
@encoding_option
def command(
    corpus: tuple[str, ...], output: str, dev: str | None, entities: bool, **options: Any
) -> None:
    """Train a model on a corpus of words or of entities.

    CORPUS is any number of files and folders; with none, standard input is read. With --entities
    the model has the default model's words and only the corpus's labels; with --from too, it keeps
    that model's words and labels.
    """
    if entities:
        refuse_unused(_FOR_WORDS, "with --entities")
    elif options["method"] != "hmm":
        refuse_unused(["alpha"], "without --method hmm")
    inputs = input_files(corpus) + ([] if dev is None else input_files([dev]))
    check_outputs([output], [*inputs, *options["lexicon"], options["base"]])
    options["lexicon"] = [read_side_file(read_word_list, path) for path in options["lexicon"]]
    find: Callable[[Sequence[str]], Any] = corpus_files
    learn: Callable[..., Model] = train
    if entities:
        learn = hancut.train_entities
        options = {name: value for name, value in options.items() if name not in _FOR_WORDS}
    elif not options["format"]:
        find = partial(word_corpus_files, encoding=options["encoding"])
    files, dev_files = find(corpus), None if dev is None else find([dev])
    stages: dict[str, TaskID] = {}
    with Progress(console=console(stderr=True)) as bars:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=total)
            bars.update(stages[stage], completed=done)

        model = learn(files, dev=dev_files, progress=show, **options)
    model.save(output)
    for name, score in model.card["scores"].items():
        tell(f"{name}: {score:.2%}")
    tell(f"Saved {output}")
