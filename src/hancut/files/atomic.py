"""Writes a file so that readers see the old version or the whole new one."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hancut.errors import HancutError

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` only if the block finishes."""
    if _is_special(path):
        # A device or pipe, such as /dev/null, must be written to and never replaced.
        with Path(path).open("wb") as file:
            yield file
        return
    check_output(path)
    target = Path(path).resolve()
    with (
        _unwinding_before_ending(),
        tempfile.TemporaryDirectory(prefix=".hancut-", dir=target.parent) as folder,
    ):
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def _is_special(path: str | os.PathLike[str]) -> bool:
    return Path(path).exists() and not Path(path).is_file()


@contextmanager
def _unwinding_before_ending() -> Iterator[None]:
    """Let the block clean up before a signal that the program does not handle ends the process."""
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    may_handle = threading.current_thread() is threading.main_thread()
    unhandled = [n for n in _ENDINGS if may_handle and signal.getsignal(n) is signal.SIG_DFL]
    try:
        for number in unhandled:
            signal.signal(number, unwind)
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def check_output(path: str | os.PathLike[str]) -> None:
    """Refuse, before any long work, an output that cannot be written."""
    if _is_special(path):
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise HancutError(f"cannot write {path}: the folder {target.parent} does not exist")
    if not os.access(target.parent, os.W_OK):
        raise HancutError(f"cannot write {path}: the folder {target.parent} is read-only")
    if target.exists() and not os.access(target, os.W_OK):
        raise HancutError(f"cannot write {path}: the file is read-only")
