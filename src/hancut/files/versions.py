"""Tells when a file has changed."""

# Importing pathlib would delay the first result.
# ruff: noqa: PTH116

import os

from hancut.errors import HancutError


def file_version(path: str | os.PathLike[str]) -> tuple[int, int, int]:
    """Changes whenever the file does, so that what was read from it can be kept until then."""
    try:
        status = os.stat(path)
    except FileNotFoundError:
        raise HancutError(f"no such file: {os.fspath(path)}") from None
    return status.st_ino, status.st_mtime_ns, status.st_size
