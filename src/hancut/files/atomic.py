"""Writes a file so that readers see the old version or the whole new one."""

import os
import re
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hancut.errors import HancutError
from hancut.files import FilePath

_drafts: set[str] = set()


@contextmanager
def atomic_write(path: FilePath) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` only if the block finishes."""
    check_output(path)
    if (stream := _stream(Path(path))) is not None:
        with open(stream, "wb", closefd=isinstance(stream, Path)) as file:
            yield file
        return
    target = Path(path).resolve()
    _drafts.add(folder := tempfile.mkdtemp(prefix=".hancut-", dir=target.parent))
    try:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            yield file
            sync(file)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        _drafts.remove(folder)


def remove_drafts() -> None:
    """For a program that is about to end at once."""
    for folder in list(_drafts):
        shutil.rmtree(folder, ignore_errors=True)


def sync(file: BinaryIO) -> None:
    """Make a full disk show itself now."""
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


def check_output(path: FilePath) -> None:
    """Refuse, before any long work, an output that cannot be written."""
    try:
        Path(path).stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise HancutError(f"cannot write {path}: {error.strerror}") from None
    if _stream(Path(path)) is not None:
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise HancutError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target.parent, os.W_OK):
        raise HancutError(f"cannot write {path}: the folder {target.parent} is read-only")
    if target.exists() and not os.access(target, os.W_OK):
        raise HancutError(f"cannot write {path}: the file is read-only")


def _stream(path: Path) -> int | Path | None:
    """The open descriptor, device or pipe that `path` names. These must never be replaced."""
    if path.name.isdecimal() and re.fullmatch(r"/(dev|proc/.+)/fd", str(path.parent.resolve())):
        return int(path.name)
    if path.is_symlink():
        return _stream(path.parent / path.readlink())
    return path if path.exists() and not path.is_file() else None
