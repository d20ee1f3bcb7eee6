"""What a command was asked to do, and doing it to one block."""

from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import TypeVar

from hancut.cli._stream.progress import Progress
from hancut.kernels.output.formatting import Style, format_lines, format_texts
from hancut.kernels.output.selection import Selection
from hancut.threads import map_in_order

_Block = TypeVar("_Block")
_Result = TypeVar("_Result")

_BYTES_AT_WORK = 1 << 19  # shared among the threads, so that more cores need no more memory
_SMALLEST_BLOCK = 1 << 14


@dataclass(frozen=True)
class Task:
    select: Callable[[], Selection]
    offsets: bool
    """Whether the result is JSON with offsets, also in a line of text or a cell of a sheet."""
    parts: dict[str, str]
    """The fields and Arrow types of each item in JSON; none for a plain word."""
    delimiter: str
    into: str
    threads: int
    progress: Progress

    @property
    def block_size(self) -> int:
        """In bytes."""
        return max(_BYTES_AT_WORK // self.threads, _SMALLEST_BLOCK)

    def lines(self, block: str) -> bytes:
        style = Style.RECORD if self.offsets else Style.JOINED
        return format_lines(self.select(), block, style, self.delimiter)

    def cells(self, texts: list[str], *, as_json: bool) -> list[bytes]:
        listed = Style.TOKENS if "start" in self.parts else Style.ARRAY
        style = listed if as_json or self.offsets else Style.JOINED
        return format_texts(self.select(), texts, style, self.delimiter)

    def spread(
        self, function: Callable[[_Block], _Result], blocks: Iterable[_Block]
    ) -> Generator[_Result, None, None]:
        with closing(map_in_order(function, blocks, self.threads)) as results:
            for result in results:
                yield result
                self.progress.show()
