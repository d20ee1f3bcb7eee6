"""Opens the inputs, and shows on a terminal how much of them has been read."""

import gzip
import io
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, NamedTuple

from hancut.cli._files import input_status
from hancut.cli._output import console
from hancut.errors import HancutError
from hancut.files.text import read_blocks, source_name

_GZIP = b"\x1f\x8b"
_HEAD_SIZE = 1 << 16
_WORTH_A_BAR = 1 << 20  # bytes


class Progress(ExitStack):
    """Counts bytes. The bar, and its library, wait until there is enough to be worth showing."""

    def __init__(self, paths: Sequence[str], *, is_visible: bool) -> None:
        super().__init__()
        sizes = [status.st_size for status in map(input_status, paths) if status]
        self.total = sum(sizes) if len(sizes) == len(paths) else None
        self.done = 0
        self._is_visible = is_visible
        self._bar: Any = None

    def show(self) -> None:
        if not self._is_visible or self.done < _WORTH_A_BAR:
            return
        if self._bar is None:
            from rich import progress

            bar = progress.Progress(
                progress.BarColumn(),
                progress.DownloadColumn(),
                progress.TransferSpeedColumn(),
                progress.TimeRemainingColumn(),
                console=console(stderr=True),
                transient=True,
                redirect_stdout=False,
                refresh_per_second=4,
            )
            bar.add_task("", total=self.total)
            self._bar = self.enter_context(bar)
        self._bar.update(self._bar.task_ids[0], completed=self.done)


class _Counted(io.RawIOBase):
    def __init__(self, raw: Any, name: str, progress: Progress) -> None:
        self._raw, self.name, self._progress = raw, name, progress

    def readinto(self, buffer: Any) -> int:
        count: int = self._raw.readinto(buffer)
        self._progress.done += count
        return count

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return bool(self._raw.seekable()) and not self._raw.isatty()

    def seek(self, offset: int, whence: int = 0) -> int:
        return int(self._raw.seek(offset, whence))


class Input(NamedTuple):
    path: str
    name: str
    file: IO[bytes]
    head: bytes
    """The first bytes, which `file` has yet to give."""


@contextmanager
def open_input(path: str, progress: Progress) -> Iterator[Input]:
    name = source_name(path)
    with ExitStack() as stack:
        if path != "-":
            raw: Any = stack.enter_context(io.FileIO(path))
        elif sys.stdin is None:
            raise HancutError("standard input is closed; name a file instead")
        else:  # Python aborts at exit if a thread is still waiting on sys.stdin's own buffer.
            raw = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        file: Any = io.BufferedReader(_Counted(raw, name, progress), _HEAD_SIZE)
        head = file.peek()
        if not head:
            file = io.BytesIO()  # A terminal reports its end only once.
        elif head.startswith(_GZIP):
            file = gzip.GzipFile(fileobj=file)
            with suppress(zlib.error):  # Reading the file will report it.
                head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_SIZE)
        yield Input(path, name, file, head)


def line_blocks(file: IO[Any], encoding: str | None, size: int) -> Iterator[str]:
    """Yield blocks of whole lines, of about `size` characters or what has arrived."""
    for block in read_blocks(file, encoding=encoding):
        start = 0
        while start < len(block):
            end = block.find("\n", start + size) + 1 or len(block)
            yield block[start:end]
            start = end
