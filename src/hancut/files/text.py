"""Opens files and streams, and turns them into lines of text."""

import codecs
import gzip
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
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
        self.is_pipe = not hasattr(file, "seekable") or not file.seekable() or file.isatty()
        self._start = 0 if self.is_pipe else file.tell()
        self.position = self.new_lines = 0  # The reader resets the count of a pipe's lines.

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return not self.is_pipe

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        self.position += len(data)
        self.new_lines += data.count(b"\n") if self.is_pipe else 0
        return len(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._file.seek(offset + self._start * (whence == os.SEEK_SET), whence)
        self.position = int(self._file.tell() - self._start)
        return self.position


class Input:
    """An open source. `file` gives its bytes, decompressed, and `blocks` its text."""

    def __init__(self, file: Any, name: str, encoding: str | None) -> None:
        self.name, self.encoding = name, encoding
        self._was_text = isinstance(file.read(0), str)
        if self._was_text:
            self.encoding, file = "utf-8", io.BytesIO(file.read().encode(errors="surrogatepass"))
        self.raw = _Borrowed(file)
        self.file: Any = io.BufferedReader(self.raw)
        self.head: bytes = self.file.peek()
        self._is_gzip = self.head.startswith(b"\x1f\x8b")
        if not self.head:
            self.file = io.BytesIO()  # A terminal reports its end only once.
        elif self._is_gzip:
            self.file = gzip.GzipFile(fileobj=self.file)
            with self.parsed_as("a whole gzip file"):
                self.head = self.file.peek(100)
        if unsupported := _UNSUPPORTED.get(self.head[:4]):
            raise HancutError(f"{name} is {unsupported}")
        kinds = (kind for opening, kind in _KIND_BY_OPENING.items() if re.match(opening, self.head))
        self.kind = next(kinds, "JSON Lines" if kind_by_name(name) == "JSON Lines" else "text")

    def seekable_file(self) -> IO[bytes]:
        if self._is_gzip or not self.file.seekable():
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
        if self.kind in ("a workbook", "Parquet"):
            raise HancutError(f"{self.name} is {self.kind}, not text: only --column reads it here")
        with self.parsed_as("a whole gzip file" if self._is_gzip else "text"):
            number = 1
            for block in self._decoded(size, "" if verbatim else None):
                self._check(block, number)
                block = block.removeprefix("\ufeff") if number == 1 else block
                if not block.endswith(("\n", "\r")):
                    yield from [block + "\n"] if block else []
                    return
                yield block
                number += block.count("\n") or block.count("\r")

    def _decoded(self, size: int, newline: str | None) -> Iterator[str]:
        try:  # This also refuses what is not for text, such as "hex".
            "".encode(self.encoding or "utf-8")
        except LookupError:
            raise HancutError(f"unknown encoding {self.encoding!r}; try gbk or big5") from None
        if not (self.raw.is_pipe or self._was_text):
            self.encoding = choose_encoding(self.file, self.name, self.encoding)
        self.encoding = self.encoding or "utf-8"
        is_wide = b"\0" in "\n".encode(self.encoding)
        # Bad bytes become surrogates, so that `_check` can tell their line.
        errors = "surrogatepass" if is_wide or self._was_text else "surrogateescape"
        text: Any = io.TextIOWrapper(self.file, self.encoding, errors, newline)
        text._CHUNK_SIZE = size  # or else a fast pipe would come in blocks of 8 KB
        lines = iter(partial(text.readline, LONGEST_LINE + 1), "")
        if self._is_gzip or not self.raw.is_pipe:
            yield from iter(lambda: text.read(size) + next(lines, ""), "")
        for first in lines:  # `read` would wait for a slow pipe, so take the lines that have come.
            arrived, self.raw.new_lines = self.raw.new_lines, 0
            yield "".join([first, *islice(lines, 0 if is_wide else max(arrived - 1, 0))])

    def _check(self, block: str, number: int) -> None:
        if len(block) > LONGEST_LINE and not block.endswith(("\n", "\r")):
            number += block.count("\n")
            limit = f"the limit of {LONGEST_LINE:,} characters"
            raise HancutError(f"{self.name}, line {number} is past {limit}")
        try:  # the quickest way to find a surrogate
            block.encode("utf-16", "surrogatepass" if self._was_text else "strict")
        except UnicodeEncodeError as error:
            number += len(re.findall(r"\r\n?|\n", block[: error.start]))
            is_gbk = codecs.lookup(str(self.encoding)).name.startswith("gb")
            euro = WINDOWS_EURO * (is_gbk and block[error.start] == "\udc80")
            raise HancutError(
                f"{self.name}, line {number}: this is not {self.encoding} text. {euro}Save it"
                " as plain text in UTF-8, or name its encoding by --encoding (encoding= in Python)"
            ) from None

    def records(self, *, keep_marks: bool = False) -> list[str]:
        """All the lines of a corpus or list, in which NUL means a file of the wrong kind."""
        # Lines take many times the memory of blocks, so splitting waits until the file is accepted.
        blocks, characters, line_count = [], 0, 0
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
            # Joining files with cat leaves their byte order marks in the middle.
            blocks.append(block if keep_marks else block.replace("\ufeff", ""))
        return [line for block in blocks for line in block[:-1].split("\n")]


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
        is_path = isinstance(source, str | os.PathLike) and source != "-"
        if not (is_path and (folder := _existing_path(cast("FilePath", source))).is_dir()):
            expanded.append(source)
        elif files := [path for path in folder.rglob("*") if _is_visible(path, folder)]:
            expanded += sorted(files)
        else:
            raise HancutError(f"the folder {folder} holds no files")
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
