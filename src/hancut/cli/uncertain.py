"""`hancut uncertain`: lists the sentences that the model is least sure of."""

from typing import Any

import click

from hancut.cli._output import write_results
from hancut.cli._raw import open_raw, raw_options
from hancut.uncertain import least_certain


@click.command()
@raw_options
@click.option(
    "-n",
    "--top",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="How many sentences to list.",
)
def command(top: int, **options: Any) -> None:
    """List the least certain sentences, to correct and train on.

    RAW is files and folders of uncut text; with none, standard input is read. Each line written is
    a sentence with spaces between its words: move the spaces, then run `hancut train --from`.
    """
    doubts = least_certain(*open_raw(**options), top)
    write_results((" ".join(doubt.words) + "\n" for doubt in doubts), options["output"])
