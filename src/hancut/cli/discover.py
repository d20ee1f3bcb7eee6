"""`hancut discover`: lists the words of a text that the model lacks."""

from typing import Any

import click

from hancut.cli._output import tell, write_results
from hancut.cli._raw import open_raw, raw_options
from hancut.discovery import discover
from hancut.files.text import is_csv_name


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
    # Excel reads UTF-8 only after a byte order mark. No cell holds anything that needs quotes.
    mark, separator = ("\ufeff", ",") if is_csv_name(options["output"] or "") else ("", "\t")
    rows = [("word", "count", "example")]
    rows += [(new.word, str(new.occurrences), new.example) for new in found]
    write_results([mark, *(separator.join(row) + "\n" for row in rows)], options["output"])
    if not found:
        tell("No new words were found. A word must occur several times to stand out.")
