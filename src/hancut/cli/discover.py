"""`hancut discover`: lists the words of a text that the model lacks."""

from typing import Any

import click

from hancut.cli._output import write_results
from hancut.cli._raw import open_raw, raw_options
from hancut.discovery import discover


@click.command()
@raw_options
@click.option("-n", "--top", type=click.IntRange(min=1), help="List at most this many words.")
@click.option(
    "--min-count",
    type=click.IntRange(min=2),
    default=2,
    show_default=True,
    help="Leave out words that occur less often.",
)
def command(top: int | None, min_count: int, **options: Any) -> None:
    """Find new words in unlabelled text.

    RAW is files and folders; with none, standard input is read. Writes a table of words, counts
    and examples, best first, which --user-words reads as it is.
    """
    found = discover(*open_raw(**options), min_count=min_count)[:top]
    rows = [f"{new.word}\t{new.occurrences}\t{new.example}\n" for new in found]
    write_results(["word\tcount\texample\n", *rows], options["output"])
    if not found:
        click.echo(
            "No new words were found. A word must occur several times to stand out.", err=True
        )
