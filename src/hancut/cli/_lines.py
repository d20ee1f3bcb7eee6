"""What `cut`, `tag` and `tokenize` share: lines in, one line out for each."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from hancut.atomic import check_output
from hancut.cli._options import encoding_option, output_option, segmenter_options, typed_text
from hancut.cli._output import write_results
from hancut.textfile import expand_folders, read_blocks


def line_options(function: Callable[..., None]) -> Callable[..., None]:
    function = segmenter_options(encoding_option(output_option(function)))
    text = click.option("-t", "--text", type=typed_text, help="Use this text instead of files.")
    return click.argument("files", nargs=-1, type=click.Path(allow_dash=True))(text(function))


def answer_lines(
    answer: Callable[[str], str],
    files: Sequence[str],
    text: str | None,
    encoding: str | None,
    output: str | None,
) -> None:
    from io import StringIO

    if text is not None and files:
        raise click.UsageError("give files or --text, not both")
    sources: list[Any] = (
        expand_folders(files or ["-"]) if text is None else [StringIO(text or "\n")]
    )
    if output and text is None:
        check_output(output, sources)
    blocks = (block for source in sources for block in read_blocks(source, encoding=encoding))
    pieces = ("".join([answer(line) + "\n" for line in b[:-1].split("\n")]) for b in blocks)
    write_results(pieces, output, flush=True)
