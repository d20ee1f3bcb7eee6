"""`hancut explain`: shows why a sentence is cut as it is."""

import click

from hancut.cli._files import check_outputs
from hancut.cli._options import (
    Cutting,
    cutting_options,
    encoding_option,
    named_file,
    typed_text,
)
from hancut.cli._output import write_results
from hancut.explanation import LONGEST_TEXT, explain
from hancut.files.text import read_blocks


@click.command()
@click.argument("argument", metavar="[TEXT]", required=False, type=typed_text)
@click.option("-t", "--text", type=typed_text, metavar="TEXT", help="The same as the argument.")
@cutting_options(adapt=False)
@click.option(
    "--html",
    type=click.Path(dir_okay=False),
    callback=named_file,
    metavar="FILE",
    help="Draw it on a self-contained page instead.",
)
@encoding_option
def command(
    argument: str | None,
    text: str | None,
    cutting: Cutting,
    html: str | None,
    encoding: str | None,
) -> None:
    """Show why a sentence is cut as it is.

    Prints the chosen words, the runner-up, what decided each boundary, and the lattice. With no
    TEXT, standard input is read.
    """
    if argument is not None and text is not None:
        raise click.UsageError("give either TEXT or --text, not both")
    text = argument if text is None else text
    check_outputs([html], ["-" if text is None else None, *cutting.paths])
    segmenter = cutting.load()
    explanation = explain(segmenter, _read_passage(encoding) if text is None else text)
    write_results([explanation.to_html() if html else str(explanation), "\n"], html)


def _read_passage(encoding: str | None) -> str:
    """Stop as soon as there is too much to explain."""
    text = ""
    for block in read_blocks("-", encoding=encoding):
        text += block
        if len(text.strip()) > LONGEST_TEXT:
            break
    return text.strip()
