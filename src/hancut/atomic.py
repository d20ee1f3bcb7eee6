"""Writes a file so that readers see the old version or the whole new one."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hancut.errors import HancutError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` only if the block finishes."""
    if Path(path).exists() and not Path(path).is_file():
        # A device or pipe, such as /dev/null, must be written to and never replaced.
        with Path(path).open("wb") as file:
            yield file
        return
    check_output(path)
    target = Path(path).resolve()
    with tempfile.TemporaryDirectory(prefix=".hancut-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def check_output(
    path: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str]] = ()
) -> None:
    """Refuse, before any long work, an output that cannot be written or would replace an input."""
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise HancutError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not target.is_file():
        return
    for source in map(Path, inputs):
        if source.exists() and target.samefile(source):
            raise HancutError(f"{path} is also an input, and would be lost: name another output")
