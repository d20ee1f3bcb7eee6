"""Unlabelled text, from files or from memory."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from hancut.files.text import expand_folders, read_blocks

RawText: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
"""A file or folder; or any number of texts, and `pathlib.Path`s of files and folders."""


def read_raw(raw: RawText, encoding: str | None = None) -> Iterator[str]:
    """Yield blocks of whole lines."""
    if isinstance(raw, str | os.PathLike):
        for source in expand_folders([raw]):
            yield from read_blocks(source, encoding=encoding)
        return
    for item in raw:
        if isinstance(item, os.PathLike):
            yield from read_raw(item, encoding)
        elif isinstance(item, str):
            yield item if item.endswith("\n") else item + "\n"
        else:
            raise TypeError(f"expected a text or a pathlib.Path, not {item!r:.60}")
