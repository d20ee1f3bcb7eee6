"""What `discover` and `uncertain` share: files of unlabelled text in, a list out."""

from collections.abc import Callable, Iterator, Sequence

import click

from hancut.cli._files import check_outputs, input_files
from hancut.cli._options import encoding_option, load_segmenter, output_option, segmenter_options
from hancut.files.text import read_blocks
from hancut.segmenter import Segmenter


def raw_options(function: Callable[..., None]) -> Callable[..., None]:
    """Add the arguments of `open_raw`."""
    function = segmenter_options(encoding_option(output_option(function)))
    return click.argument("raw", nargs=-1, type=click.Path(allow_dash=True))(function)


def open_raw(
    raw: Sequence[str],
    model: str,
    user_words: Sequence[str],
    encoding: str | None,
    output: str | None,
) -> tuple[Segmenter, Iterator[str]]:
    sources = input_files(raw)
    check_outputs([output], [*sources, model, *user_words])
    blocks = (block for source in sources for block in read_blocks(source, encoding=encoding))
    return load_segmenter(model, user_words), blocks
