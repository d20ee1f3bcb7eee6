"""`hancut uncertain`: lists the sentences that the model is least sure of."""

import click

from hancut.cli._files import check_outputs
from hancut.cli._options import Cutting, cutting_options, output_option
from hancut.cli._output import write_results, write_table
from hancut.cli._texts import Texts, text_options
from hancut.files.text import kind_by_name
from hancut.uncertain import least_certain


@click.command()
@text_options
@cutting_options()
@output_option
@click.option(
    "-n",
    "--top",
    type=click.IntRange(min=1),
    default=20,
    show_default=True,
    help="How many sentences to list.",
)
def command(texts: Texts, cutting: Cutting, output: str | None, top: int) -> None:
    """List the least certain sentences, to correct and train on.

    FILES are files and folders of uncut text; with none, standard input is read. Each line written
    is a sentence with spaces between its words: move the spaces, then run `hancut train --from`.
    """
    check_outputs([output], [*texts.paths, *cutting.paths], is_table=True)
    doubts = least_certain(cutting.load(texts), texts.blocks(), top)
    sentences = [" ".join(doubt.words) for doubt in doubts]
    if kind_by_name(output) in ("CSV", "a workbook"):
        write_table(["words"], zip(sentences), output)
    else:
        write_results((f"{sentence}\n" for sentence in sentences), output)
