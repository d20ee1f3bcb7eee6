"""`hancut cut`: writes the words of each line."""

from typing import Any

import click

from hancut.cli._lines import answer_lines, line_options
from hancut.cli._options import load_segmenter


@click.command()
@line_options
def command(model: str, user_words: tuple[str, ...], **options: Any) -> None:
    """Cut text into words.

    FILES are files and folders; with none, standard input is read.
    """
    segmenter = load_segmenter(model, user_words)

    def answer(line: str) -> str:
        return " ".join([word for word in segmenter.cut(line) if not word.isspace()])

    answer_lines(answer, **options)
