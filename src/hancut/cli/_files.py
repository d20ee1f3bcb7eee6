"""Finds a command's input files, and keeps its outputs off them."""

import os
import stat
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any

from hancut.errors import HancutError
from hancut.files.atomic import check_output
from hancut.files.text import expand_folders


def input_files(arguments: Sequence[str]) -> list[str]:
    """The files named and those in the folders named, or else "-" for standard input."""
    return [str(path) for path in expand_folders(arguments or ["-"])]


def corpus_files(arguments: Sequence[str]) -> list[str | Path]:
    """The paths named, or else standard input, in a form that cannot be taken for sentences."""
    return [name if name == "-" else Path(name) for name in arguments or ["-"]]


def check_outputs(
    outputs: Iterable[str | None], inputs: Iterable[str | None], *, is_table: bool = False
) -> None:
    """Refuse, before any long work, an output that cannot be written or is also an input.

    The output None is standard output, and the input "-" is standard input, so this sees through
    `< file` and `>> file`. An input that is None or names no file is passed over.
    """
    sources = [(path, status) for path in inputs if path and (status := input_status(path))]
    for name in outputs:
        if name is not None:
            check_output(name)
            if name.lower().endswith(".xls" if is_table else (".xls", ".xlsx")):
                other = ".xlsx" if is_table else ".txt"
                raise HancutError(f"cannot write the workbook {name}: name a {other} file")
        target = _file_status(sys.stdout if name is None else name)
        for path, source in sources:
            if target and os.path.samestat(source, target):
                lost = name or ("the output" if path == "-" else path)
                raise HancutError(f"{lost} is also an input: name another output")


def input_status(path: str) -> os.stat_result | None:
    """The status of a path, or for "-" of standard input, if it is an ordinary file."""
    return _file_status(sys.stdin if path == "-" else path)


def _file_status(file: str | IO[Any]) -> os.stat_result | None:
    try:
        status = Path(file).stat() if isinstance(file, str) else os.fstat(file.fileno())
    except (OSError, AttributeError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None
