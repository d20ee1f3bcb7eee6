"""Opens files and streams, and turns them into lines of text."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias, cast

from hancut.errors import HancutError
from hancut.files import FilePath
from hancut.files.atomic import atomic_write, sync
from hancut.files.encoding import WINDOWS_EURO, choose_encoding

Source: TypeAlias = FilePath | IO[bytes] | IO[str]
"""A path, "-" for standard input, or an open file, which is left open."""

LONGEST_LINE = 200_000_000
# Of a corpus or list, which is held whole. Characters are counted after decompression.
MOST_CHARACTERS = 500_000_000
MOST_LINES = 50_000_000

_CHUNK_SIZE = 1 << 20
_KIND_BY_SUFFIX = {
    "csv": "CSV",
    "tsv": "TSV",
    "jsonl": "JSON Lines",
    "ndjson": "JSON Lines",
    "parquet": "Parquet",
    "xlsx": "a workbook",
}
_KIND_BY_OPENING = {
    rb"PK\x03\x04": "a workbook",
    rb"PAR1\x15": "Parquet",
    rb"[\xef\xbb\xbf\xff\xfe\0\s]*(\[[\0\s]*)?\{[\0\s]*[\"'}]": "JSON Lines",
}
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an .xls or password-protected Office file: save it as .xlsx or CSV",
    b"\x40\x15\0\0": "a Sogou .scel dictionary, which is not supported: export it as text",
}


class _Borrowed(io.RawIOBase):
    """Reads what has arrived in any binary file, knows how far it is, and never closes it."""

    def __init__(self, file: Any) -> None:
        self._file, self._read = file, getattr(file, "read1", file.read)
        self.position = 0
        self._start = file.tell() if self.seekable() else 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return hasattr(self._file, "seekable") and self._file.seekable() and not self._file.isatty()

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._file.seek(offset + self._start * (whence == os.SEEK_SET), whence)
        self.position = int(self._file.tell() - self._start)
        return self.position


class Input:
    """An open source. `file` gives its bytes, decompressed, and `blocks` its text."""

    def __init__(self, file: Any, name: str, encoding: str | None) -> None:
        self.name, self.encoding, self._errors = name, encoding, "strict"
        if isinstance(file.read(0), str):
            self.encoding, self._errors = "utf-8", "surrogatepass"
            file = io.BytesIO(file.read().encode(self.encoding, self._errors))
        self.raw = _Borrowed(file)
        self.file: Any = io.BufferedReader(self.raw)
        self.head: bytes = self.file.peek()
        if not self.head:
            self.file = io.BytesIO()  # A terminal reports its end only once.
        elif self.head.startswith(b"\x1f\x8b"):
            self.file = gzip.GzipFile(fileobj=self.file)
            with self.parsed_as("a whole gzip file"):
                self.head = self.file.peek(100)
        if unsupported := _UNSUPPORTED.get(self.head[:4]):
            raise HancutError(f"{name} is {unsupported}")
        kinds = (kind for opening, kind in _KIND_BY_OPENING.items() if re.match(opening, self.head))
        self.kind = next(kinds, "JSON Lines" if kind_by_name(name) == "JSON Lines" else "text")

    def seekable_file(self) -> IO[bytes]:
        if not isinstance(self.file, io.BytesIO | io.BufferedReader) or not self.file.seekable():
            with self.parsed_as(self.kind):
                self.file = io.BytesIO(self.file.read())
        return cast("IO[bytes]", self.file)

    @contextmanager
    def parsed_as(self, kind: str) -> Iterator[None]:
        """Libraries let through whatever error a damaged file causes."""
        try:
            yield
        except (HancutError, MemoryError):
            raise
        except Exception as error:
            raise HancutError(f"cannot read {self.name} as {kind}: {error}") from None

    def blocks(self, size: int = _CHUNK_SIZE, *, verbatim: bool = False) -> Iterator[str]:
        r"""Yield blocks of whole lines, from about `size` bytes or from what has arrived.

        Every line ends in "\n", unless `verbatim` leaves the line ends as they are.
        """
        unfinished: list[str] = []
        number, length = 1, 0
        try:
            for piece in self._pieces(size, verbatim):
                if end := max(last := piece.rfind("\n"), piece.rfind("\r", last + 1)) + 1:
                    block = "".join([*unfinished, piece[:end]])
                    yield block.removeprefix("\ufeff") if number == 1 else block
                    number += block.count("\n") or block.count("\r")
                    unfinished, length = [], 0
                unfinished.append(piece[end:])
                if (length := length + len(piece) - end) > LONGEST_LINE:
                    limit = f"the limit of {LONGEST_LINE:,} characters"
                    raise HancutError(f"{self.name}, line {number} is past {limit}")
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise HancutError(f"cannot read {self.name} as a whole gzip file: {error}") from None
        except UnicodeError as error:
            byte = error.object[error.start] if isinstance(error, UnicodeDecodeError) else None
            is_gbk = codecs.lookup(self.encoding or "utf-8").name.startswith("gb")
            raise HancutError(
                f"{self.name}, line {number}: this is not {self.encoding} text."
                f" {WINDOWS_EURO * (is_gbk and byte == 0x80)}Save the file as plain text in UTF-8,"
                " or name its encoding with --encoding (encoding= in Python)"
            ) from None
        if rest := "".join(unfinished).removeprefix("\ufeff"):
            yield rest + "\n"

    def _pieces(self, size: int, verbatim: bool) -> Iterator[str]:
        if self.kind in ("a workbook", "Parquet"):
            raise HancutError(f"{self.name} is {self.kind}, not text: only --column reads it here")
        try:
            "".encode(self.encoding or "utf-8")  # also refuses what is not for text, such as "hex"
        except LookupError:
            raise HancutError(f"unknown encoding {self.encoding!r}; try gbk or big5") from None
        if self.raw.seekable() and self._errors == "strict":
            self.encoding = choose_encoding(self.file, self.name, self.encoding)
        self.encoding = self.encoding or "utf-8"
        # io.TextIOWrapper's own decoders. Its read() would wait for a slow pipe to fill a block.
        codec = codecs.getincrementaldecoder(self.encoding)(self._errors)
        decoder = io.IncrementalNewlineDecoder(codec, translate=not verbatim)
        read = self.file.read if self.raw.seekable() else self.file.read1
        while True:
            chunk, state = read(size), decoder.getstate()
            try:
                yield decoder.decode(chunk, final=not chunk)
            except UnicodeDecodeError as error:
                # Hand on what precedes the fault, so that the message names the right line.
                decoder.setstate(state)
                yield decoder.decode(chunk[: error.start - len(error.object)], final=True)
                raise
            if not chunk:
                return

    def records(self, *, keep_marks: bool = False) -> list[str]:
        """All the lines of a corpus or list, in which NUL means a file of the wrong kind."""
        # Lines take many times the memory of blocks, so splitting waits until the file is accepted.
        blocks: deque[str] = deque()
        characters = line_count = 0
        for block in self.blocks():
            if "\0" in block:
                number = line_count + block.count("\n", 0, block.index("\0")) + 1
                raise HancutError(
                    f"{self.name}, line {number}: a NUL character has no place here."
                    " Save the file as plain text in UTF-8"
                )
            characters += len(block)
            line_count += block.count("\n")
            if characters > MOST_CHARACTERS or line_count > MOST_LINES:
                raise HancutError(
                    f"{self.name} is past the limit for a corpus or list, which is"
                    f" {MOST_CHARACTERS:,} characters and {MOST_LINES:,} lines: use a part of it"
                )
            blocks.append(block)
        lines: list[str] = []
        while blocks:
            # Joining files with cat leaves their byte order marks in the middle.
            block = blocks.popleft()[:-1]
            lines += (block if keep_marks else block.replace("\ufeff", "")).split("\n")
        return lines


@contextmanager
def open_input(source: Source, encoding: str | None = None) -> Iterator[Input]:
    name = source_name(source)
    file: Any = source
    with ExitStack() as stack:
        if source == "-":
            if sys.stdin is None:
                raise HancutError("standard input is closed; name a file instead")
            # Python aborts at exit if a thread is still waiting on sys.stdin's own buffer.
            file = getattr(sys.stdin, "buffer", sys.stdin)
            file = getattr(file, "raw", file)
        elif isinstance(source, str | os.PathLike):
            if _existing_path(source).is_dir():
                raise HancutError(f"{name} is a folder; name a file in it")
            file = stack.enter_context(io.FileIO(source))
        elif not hasattr(source, "read"):
            raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
        yield Input(file, name, encoding)


def read_blocks(source: Source, *, encoding: str | None = None) -> Iterator[str]:
    r"""Yield blocks of whole lines as soon as their bytes arrive. Every line ends in "\n"."""
    with open_input(source, encoding) as opened:
        yield from opened.blocks()


def read_lines(source: Source, *, encoding: str | None = None) -> Iterator[str]:
    """Yield each line without its line end. Only LF, CRLF and CR end a line."""
    for block in read_blocks(source, encoding=encoding):
        yield from block[:-1].split("\n")


def read_records(source: Source, *, encoding: str | None = None) -> list[str]:
    with open_input(source, encoding) as opened:
        return opened.records()


@contextmanager
def drafted(pieces: Iterable[bytes], path: FilePath) -> Iterator[None]:
    """Write a draft, compressed if the name ends in .gz. It replaces `path` after the block."""
    with atomic_write(path) as file:
        if os.fspath(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as compressed:
                compressed.writelines(pieces)
        else:
            file.writelines(pieces)
        sync(file)
        yield


def write_text(pieces: Iterable[str], path: FilePath) -> None:
    """Write UTF-8 to `path`, whole or not at all."""
    with drafted(map(str.encode, pieces), path):
        pass


def expand_folders(sources: Iterable[Source]) -> list[Source]:
    """Replace each folder by the visible files under it, sorted, and check that paths exist."""
    expanded: list[Source] = []
    for source in sources:
        if not isinstance(source, str | os.PathLike) or source == "-":
            expanded.append(source)
        elif (folder := _existing_path(source)).is_dir():
            files = [path for path in folder.rglob("*") if _is_visible(path, folder)]
            if not files:
                raise HancutError(f"the folder {folder} holds no files")
            expanded += sorted(files)
        else:
            expanded.append(source)
    return expanded


def source_name(source: Source) -> str:
    """What to call `source` in a message."""
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    name = getattr(source, "name", None)
    return name if name and isinstance(name, str) else "the open file"


def kind_by_name(name: str | None) -> str | None:
    """The kind of table that a file's name promises."""
    return _KIND_BY_SUFFIX.get(Path((name or "").lower().removesuffix(".gz")).suffix[1:])


def _existing_path(source: FilePath) -> Path:
    # Unlike Path.exists, this is simply false for "" and for text too long to be a name.
    if not os.path.exists(source):  # noqa: PTH110
        raise HancutError(f"no such file or folder: {os.fspath(source)[:300]}")
    return Path(source)


def _is_visible(path: Path, folder: Path) -> bool:
    """Excel keeps a hidden ~$ file beside each open workbook."""
    parts = path.relative_to(folder).parts
    return path.is_file() and not any(part.startswith((".", "~$")) for part in parts)
