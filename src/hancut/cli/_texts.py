"""The raw text that a command reads: --text, the lines of files, or one column of tables."""

import csv
import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from hancut.cli._files import input_files
from hancut.cli._options import encoding_option, refuse_unused, typed_text
from hancut.cli._output import tell
from hancut.errors import HancutError
from hancut.files.columns import Batch, Column, read_batches
from hancut.files.text import Input, kind_by_name, open_input

_BLOCK_SIZE = 1 << 19  # bytes
_LONGEST_CELL = 1 << 24  # characters
_TEXT_TABLES = ("CSV", "TSV", "JSON Lines")
_COLUMN_HELP = "Read this column of a CSV, TSV, .xlsx, JSON Lines or Parquet file."


@dataclass
class Texts:
    paths: list[str]
    """The files, with "-" for standard input; none with --text."""
    is_several: bool
    """Whether several files, or a folder, were named."""
    text: str | None
    column: str | None
    sheet: str | None
    encoding: str | None
    _bytes_before: int = 0
    _source: Input | None = None

    @property
    def bytes_read(self) -> int:
        return self._bytes_before + (self._source.raw.position if self._source else 0)

    def inputs(self) -> Iterator[Input]:
        """Open each in turn."""
        if self.text is not None:
            yield Input(io.StringIO(self.text or "\n"), "text", None)
        for path in self.paths:
            with open_input(path, self.encoding) as source:
                self._bytes_before, self._source = self.bytes_read, source
                yield source

    def blocks(self, size: int = _BLOCK_SIZE) -> Iterator[str]:
        """All the text, in blocks of whole lines. This is the fastest way to read it."""
        if self.column is None:
            return (block for source in self.inputs() for block in source.blocks(size))
        return ("\n".join([*filter(None, batch.texts), ""]) for batch in self.batches(size=size))

    def rereadable(self) -> Iterable[str]:
        """`blocks`, any number of times, and leaving the text to be read once more."""
        for path in self.paths:
            if path == "-" or (Path(path).exists() and not Path(path).is_file()):
                name = "standard input" if path == "-" else f"the pipe {path}"
                raise HancutError(f"--adapt reads the text twice, so it needs a file, not {name}")
        return _Blocks(self)

    def batches(self, by: str | None = None, size: int = _BLOCK_SIZE) -> Iterator[Batch]:
        """Each line, or each row's text and its value in the column `by`."""
        return (batch for source in self.inputs() for batch in self.read(source, by, size)[1])

    def read(self, source: Input, by: str | None = None, size: int = _BLOCK_SIZE) -> Column:
        return read_batches(source, self.column, by, self.sheet, size)


@dataclass
class _Blocks:
    texts: Texts

    def __iter__(self) -> Iterator[str]:
        return replace(self.texts).blocks()  # A copy, so that progress counts only the last pass.


def text_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add FILES, --text, --column, --sheet and --encoding. The command gets them as `texts`."""

    @click.argument("files", nargs=-1, type=click.Path(allow_dash=True))
    @click.option("-t", "--text", type=typed_text, metavar="TEXT", help="Use this, not files.")
    @click.option("-c", "--column", type=typed_text, metavar="NAME", help=_COLUMN_HELP)
    @click.option("--sheet", type=typed_text, metavar="NAME", help="The sheet, if several have it.")
    @encoding_option
    @wraps(command)
    def with_texts(files: Sequence[str], **options: Any) -> None:
        given = {name: options.pop(name) for name in ("text", "column", "sheet", "encoding")}
        if given["text"] is not None:
            refuse_unused(["column"], "with --text")
            if files:
                raise click.UsageError("give either files or --text, not both")
        elif files and "-" not in files and not any(map(os.path.exists, files)):
            missing = f"no such file or folder: {files[0][:300]}"
            raise HancutError(f"{missing}. If that is the text itself, put --text before it")
        paths = input_files(files) if given["text"] is None else []
        if given["column"] is None:
            refuse_unused(["sheet", "by"], "without --column")
            if tables := [path for path in paths if kind_by_name(path) in _TEXT_TABLES]:
                tell(f"Warning: {tables[0]} is read as plain text; --column reads a table")
        csv.field_size_limit(_LONGEST_CELL)
        is_several = len(files) > 1 or any(map(os.path.isdir, files))
        command(texts=Texts(paths, is_several, **given), **options)

    return with_texts
