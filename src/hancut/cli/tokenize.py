"""`hancut tokenize`: writes the words of each line with their offsets."""

from typing import Any

import click

from hancut.cli._stream import filter_options, run, search_option, stream_options


@click.command()
@stream_options(new_column="tokens")
@filter_options
@search_option
@click.option("--tags", is_flag=True, help="Give each word's tag.")
@click.option("--universal", is_flag=True, help="Give Universal Dependencies tags.")
@click.option("--confidence", is_flag=True, help="Give the probability that each word is right.")
def command(**options: Any) -> None:
    """Cut text into words with their offsets, as JSON Lines.

    FILES are files and folders; with none, standard input is read.
    """
    run(offsets=True, **options)
