"""`hancut discover`: lists the names and terms of a text that the model lacks or mistakes."""

import click

from hancut.cli._files import check_outputs
from hancut.cli._options import Cutting, cutting_options, output_option
from hancut.cli._output import tell, write_table
from hancut.cli._texts import Texts, text_options
from hancut.discovery import discover


@click.command()
@text_options
@cutting_options(adapt=False)
@output_option
@click.option("-n", "--top", type=click.IntRange(min=1), help="List at most this many words.")
@click.option(
    "--min-count",
    type=click.IntRange(min=2),
    default=2,
    show_default=True,
    help="Leave out words that occur less often.",
)
def command(
    texts: Texts, cutting: Cutting, output: str | None, top: int | None, min_count: int
) -> None:
    """Find the names and terms of unlabelled text.

    FILES are files and folders; with none, standard input is read. Writes a table of words,
    counts, examples and the tags of names, best first, which --user-words reads as it is.
    """
    check_outputs([output], [*texts.paths, *cutting.paths], is_table=True)
    found = discover(cutting.load(), texts.blocks(), min_count=min_count)[:top]
    rows = [(new.word, new.occurrences, new.example, new.tag or "") for new in found]
    write_table(["word", "count", "example", "tag"], rows, output, always_headed=True)
    if not found:
        tell("No new words were found. A word must occur several times to stand out.")
