"""`hancut cut`: writes the words of each line."""

from typing import Any

import click

from hancut.cli._stream import delimiter_option, filter_options, run, search_option, stream_options


@click.command()
@stream_options(new_column="words")
@filter_options
@delimiter_option()
@search_option
@click.option("--index-terms", is_flag=True, help="Write the terms for a search index or a query.")
def command(**options: Any) -> None:
    """Cut text into words, one line out for each line in.

    FILES are files and folders; with none, standard input is read.
    """
    run(**options)
