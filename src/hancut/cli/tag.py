"""`hancut tag`: writes the words of each line with their tags."""

from typing import Any

import click

from hancut.cli._stream import delimiter_option, filter_options, run, stream_options


@click.command()
@stream_options(new_column="tagged")
@filter_options
@delimiter_option()
@click.option("--universal", is_flag=True, help="Give Universal Dependencies tags.")
@click.option("--already-cut", is_flag=True, help="Tag the words that whitespace already parts.")
def command(**options: Any) -> None:
    """Cut text into words and tag them, as word/tag.

    FILES are files and folders; with none, standard input is read.
    """
    run(tags=True, **options)
