"""`hancut entities`: writes the names, times and quantities of each line."""

import re
from typing import Any

import click

from hancut.cli._options import refuse_unused, typed_text
from hancut.cli._stream import delimiter_option, run, stream_options
from hancut.files.text import kind_by_name


@click.command()
@stream_options(new_column="entities", size=None)
@click.option(
    "-l",
    "--label",
    "--labels",
    "labels",
    multiple=True,
    type=typed_text,
    metavar="LABELS",
    help="Keep only these labels, such as PER,ORG. May be repeated.",
)
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Write JSON Lines with offsets, which train and evaluate read. So does -o FILE.jsonl.",
)
@delimiter_option("; ")
def command(labels: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Find people, places, organisations, times and quantities.

    FILES are files and folders; with none, standard input is read. One line is written for each
    line read, with its entities as text/LABEL. The default model's labels are PER, LOC, ORG, TIME
    and QUANTITY.
    """
    if as_json := as_json or kind_by_name(options["output"]) == "JSON Lines":
        refuse_unused(["delimiter"], "in JSON")
    names = [name.strip() for given in labels for name in re.split("[,，、]", given)]
    run(offsets=as_json, labels=list(filter(None, names)), **options)
