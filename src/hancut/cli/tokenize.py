"""`hancut tokenize`: writes the words of each line with their offsets."""

import json
from typing import Any

import click

from hancut.cli._lines import answer_lines, line_options
from hancut.cli._options import load_segmenter


@click.command()
@line_options
def command(model: str, user_words: tuple[str, ...], **options: Any) -> None:
    """Cut text into words with offsets, as JSON Lines.

    FILES are files and folders; with none, standard input is read.
    """
    segmenter = load_segmenter(model, user_words)

    def answer(line: str) -> str:
        tokens = [
            {"text": t.text, "start": t.start, "end": t.end}
            for t in segmenter.tokenize(line)
            if not t.text.isspace()
        ]
        return json.dumps({"text": line, "tokens": tokens}, ensure_ascii=False)

    answer_lines(answer, **options)
