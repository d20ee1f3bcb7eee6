"""Where results go: standard output, a file, or a table in the terminal."""

import codecs
import io
import os
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hancut.cli._options import typed_text
from hancut.errors import HancutError
from hancut.files.text import drafted, kind_by_name, write_text

if TYPE_CHECKING:
    from rich.console import Console

# A shared model's card must not be able to send commands to the terminal.
_CONTROLS = {c: f"\\x{c:02x}" for c in [*range(0x20), *range(0x7F, 0xA0)] if chr(c) not in "\t\n"}


def prepare_streams() -> None:
    """Write UTF-8, except to a terminal or under PYTHONIOENCODING; escape what cannot go."""
    # A closed stream is None, and -o has no need of it.
    sys.stdout = sys.stdout or Path(os.devnull).open("w")  # noqa: SIM115
    codecs.register_error("hancut.escape", _escape)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # ASCII only ever means that no locale was set.
            encoding = stream.encoding if is_chosen and stream.encoding != "ascii" else "utf-8"
            stream.reconfigure(encoding=encoding, errors="hancut.escape")


def _escape(error: UnicodeError) -> tuple[str, int]:
    """JSON's escapes, so that JSON output stays valid."""
    import json

    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


def tell(message: str) -> None:
    """Say something that is not a result."""
    click.echo(typed_text(message), err=True)


def write_results(pieces: Iterable[str], output: str | None, *, flush: bool = False) -> None:
    """Write to the file `output`, whole or not at all; for None, to standard output.

    With `flush`, a waiting reader gets each piece at once.
    """
    if output is not None:
        write_text(pieces, output)
        return
    for piece in pieces:
        sys.stdout.write(piece)
        if flush:
            sys.stdout.flush()
    sys.stdout.flush()


def write_table(
    headings: Sequence[str],
    rows: Iterable[Sequence[str | float]],
    output: str | None,
    *,
    always_headed: bool = False,
    flush: bool = False,
) -> None:
    """Write CSV or a workbook, with headings, if the name of `output` asks; or else TSV."""
    from hancut.files.table import encode_table

    if (kind := kind_by_name(output)) in ("JSON Lines", "Parquet"):
        raise HancutError(f"this table cannot be written as {kind}: name a .csv or .xlsx file")
    if always_headed or kind in ("CSV", "a workbook"):
        rows = chain([headings], rows)
    write_bytes(encode_table(rows, kind), output, flush=flush)


def write_bytes(pieces: Iterable[bytes], output: str | None, *, flush: bool) -> None:
    """Like `write_results`, for UTF-8 or for a binary file."""
    if output is not None:
        with drafted(pieces, output):
            return
    if codecs.lookup(sys.stdout.encoding).name != "utf-8":
        write_results(map(bytes.decode, pieces), None, flush=flush)
        return
    for piece in pieces:
        sys.stdout.buffer.write(piece)
        if flush:
            sys.stdout.buffer.flush()


def print_json(value: object) -> None:
    import json

    print(json.dumps(value, ensure_ascii=False, indent=2))


def console(*, stderr: bool = False) -> "Console":
    """A rich console that prints strings as they are, never as markup or emoji codes."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]], *, labels: int = 1) -> None:
    """Print a table whose first `labels` columns are text and whose others are figures."""
    from rich.table import Table

    table = Table(box=None, pad_edge=False, show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="left" if index < labels else "right", overflow="fold")
    for row in rows:
        table.add_row(*(cell.translate(_CONTROLS) for cell in row))
    console().print(table)
