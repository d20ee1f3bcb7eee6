"""`hancut train`: learns a model from a segmented corpus."""

from typing import Any

import click
from rich.progress import Progress, TaskID

from hancut.atomic import check_output
from hancut.cli._options import corpus_files, encoding_option, format_option
from hancut.cli._output import console
from hancut.training import METHODS, train


@click.command()
@click.argument("corpus", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The model to write."
)
@click.option("--method", type=click.Choice(METHODS, case_sensitive=False), default=METHODS[0])
@click.option("--pos", is_flag=True, help="Learn the corpus's tags too.")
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
@click.option("--seed", type=click.IntRange(0, 2**63), default=0, show_default=True)
@format_option()
@encoding_option
def command(corpus: tuple[str, ...], output: str, dev: str | None, **options: Any) -> None:
    """Train a model on a segmented corpus.

    CORPUS is any number of files and folders; with none, standard input is read.
    """
    files = corpus_files(corpus)
    check_output(output, [*files, *options["lexicon"], *([dev] if dev else [])])
    stages: dict[str, TaskID] = {}
    with Progress(console=console(stderr=True)) as bars:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in stages:
                stages[stage] = bars.add_task(stage, total=total)
            bars.update(stages[stage], completed=done)

        model = train(files, dev=corpus_files([dev]) if dev else None, progress=show, **options)
    model.save(output)
    for name, score in model.card["scores"].items():
        click.echo(f"{name}: {score:.2%}", err=True)
    click.echo(f"Saved {output}", err=True)
