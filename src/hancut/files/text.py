"""Turns files and streams into lines of text, whatever their encoding and line ends."""

import codecs
import gzip
import os
import re
import sys
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, Any, TypeAlias

from hancut.errors import HancutError
from hancut.files.atomic import atomic_write

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
"""A path, "-" for standard input, or an open file, which is left open."""

LONGEST_LINE = 200_000_000
# Of a corpus or list, which is held whole. Characters are counted after decompression.
MOST_CHARACTERS = 500_000_000
MOST_LINES = 50_000_000

_CHUNK_SIZE = 1 << 20
_SAMPLE_SIZE = 1 << 16
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
# NUL counts because it is half of every ASCII character in UTF-16.
_BEYOND_ASCII = re.compile(rb"[^\x01-\x7f]")
# GBK and Big5 pass for UTF-8 by chance, but not for this many multi-byte characters' worth.
_CONVINCING_UTF8_BYTES = 12


def read_blocks(
    source: Source, *, encoding: str | None = None, verbatim: bool = False
) -> Iterator[str]:
    r"""Yield blocks of whole lines as soon as their bytes arrive. Every line ends in "\n".

    With `verbatim`, yield the text as it is, in pieces that may end anywhere.
    """
    name = source_name(source)
    lines_read = 0
    try:
        with _open(source) as file:
            is_text = isinstance(file.read(0), str)
            pieces = _text_pieces(file) if is_text else _decoded_pieces(file, encoding)
            pieces = _within_line_limit(pieces, name)
            for block in pieces if verbatim else _whole_lines(pieces):
                yield block
                lines_read += block.count("\n")
    except UnicodeError as error:
        raise HancutError(
            f"{name}, line {lines_read + 1}: this is not {getattr(error, 'encoding', encoding)}"
            " text. Save the file as plain text in UTF-8, or name its encoding with --encoding"
            " (encoding= in Python)"
        ) from None
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise HancutError(f"{name} is not a whole gzip file: {error}") from None


def read_lines(source: Source, *, encoding: str | None = None) -> Iterator[str]:
    """Yield each line without its line end. Only LF, CRLF and CR end a line."""
    for block in read_blocks(source, encoding=encoding):
        yield from block[:-1].split("\n")


def read_records(source: Source, *, encoding: str | None = None) -> list[str]:
    """All the lines of a corpus or list, in which NUL means a file of the wrong kind."""
    name = source_name(source)
    # Lines take many times the memory of blocks, so splitting waits until the file is accepted.
    blocks: deque[str] = deque()
    characters = line_count = 0
    for block in read_blocks(source, encoding=encoding):
        if "\0" in block:
            number = line_count + block.count("\n", 0, block.index("\0")) + 1
            raise HancutError(
                f"{name}, line {number}: a NUL character has no place here."
                " Save the file as plain text in UTF-8"
            )
        characters += len(block)
        line_count += block.count("\n")
        if characters > MOST_CHARACTERS or line_count > MOST_LINES:
            raise HancutError(
                f"{name} is past the limit for a corpus or list, which is {MOST_CHARACTERS:,}"
                f" characters and {MOST_LINES:,} lines: use a part of it"
            )
        blocks.append(block)
    lines: list[str] = []
    while blocks:
        # Joining files with cat leaves their byte order marks in the middle.
        lines += blocks.popleft()[:-1].replace("\ufeff", "").split("\n")
    return lines


def write_text(pieces: Iterable[str], path: str | os.PathLike[str]) -> None:
    """Write UTF-8 to `path`, whole or not at all, and compress it if the name ends in .gz."""
    with atomic_write(path) as file:
        encoded = (piece.encode() for piece in pieces)
        if _is_gzip(path):
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as compressed:
                compressed.writelines(encoded)
        else:
            file.writelines(encoded)


def expand_folders(sources: Iterable[Source]) -> list[Source]:
    """Replace each folder by the visible files under it, sorted, and check that paths exist."""
    expanded: list[Source] = []
    for source in sources:
        if not isinstance(source, str | os.PathLike) or source == "-":
            expanded.append(source)
        elif (path := _existing_path(source)).is_dir():
            files = sorted(_visible_files(path))
            if not files:
                raise HancutError(f"the folder {path} holds no files")
            expanded += files
        else:
            expanded.append(source)
    return expanded


def source_name(source: Source) -> str:
    """What to call `source` in a message."""
    if isinstance(source, str | os.PathLike):
        return "standard input" if source == "-" else os.fspath(source)
    name = getattr(source, "name", None)
    return name if name and isinstance(name, str) else "the open file"


def is_csv_name(name: str) -> bool:
    return name.lower().endswith((".csv", ".csv.gz"))


def _is_gzip(path: str | os.PathLike[str]) -> bool:
    return Path(path).suffix.lower() == ".gz"


def _existing_path(source: str | os.PathLike[str]) -> Path:
    # Unlike Path.exists, this is simply false for "" and for text too long to be a name.
    if not os.path.exists(source):  # noqa: PTH110
        raise HancutError(f"no such file or folder: {os.fspath(source)[:300]}")
    return Path(source)


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if path.is_file() and not any(p.startswith(".") for p in path.relative_to(folder).parts):
            yield path


def _open(source: Source) -> AbstractContextManager[Any]:
    if source == "-":
        if sys.stdin is None:
            raise HancutError("standard input is closed; name a file instead")
        return nullcontext(getattr(sys.stdin, "buffer", sys.stdin))
    if isinstance(source, str | os.PathLike):
        path = _existing_path(source)
        if path.is_dir():
            raise HancutError(f"{path} is a folder; name a file in it")
        return gzip.open(path) if _is_gzip(path) else path.open("rb")
    if not hasattr(source, "read"):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}")
    return nullcontext(source)


def _never_waits(file: IO[Any]) -> bool:
    return hasattr(file, "seekable") and file.seekable() and not file.isatty()


def _text_pieces(file: IO[str]) -> Iterator[str]:
    read = file.read if _never_waits(file) else file.readline
    return iter(lambda: read(_CHUNK_SIZE), "")


def _decoded_pieces(file: IO[bytes], encoding: str | None) -> Iterator[str]:
    read = file.read if _never_waits(file) else getattr(file, "read1", file.read)
    chunks: Iterator[bytes] = iter(lambda: read(_CHUNK_SIZE), b"")
    if encoding is None:
        # ASCII says nothing about the encoding, so the choice waits for the first other byte.
        for chunk in chunks:
            if beyond := _BEYOND_ASCII.search(chunk):
                break
            yield chunk.decode("ascii")
        else:
            return
        start = beyond.start() & ~1  # an even offset keeps UTF-16 aligned
        if _never_waits(file):
            chunk += next(chunks, b"")
        while len(chunk) - start < _SAMPLE_SIZE and not re.search(rb"[\r\n]", chunk[start + 1 :]):
            if not (more := next(chunks, b"")):
                break
            chunk += more
        encoding = _detect(chunk[start : start + _SAMPLE_SIZE])
        chunks = chain([chunk], chunks)
    yield from _decode(chunks, encoding)


def _detect(sample: bytes) -> str:
    # Loading the detector takes longer than loading a model, and UTF-8 does not need it.
    if b"\0" not in sample:
        try:
            codecs.getincrementaldecoder("utf-8")().decode(sample, len(sample) < _SAMPLE_SIZE)
        except UnicodeDecodeError as error:
            if len(_BEYOND_ASCII.findall(sample, 0, error.start)) >= _CONVINCING_UTF8_BYTES:
                return "utf-8"
        else:
            return "utf-8"
    import chardet

    found = chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )
    # If nothing fits, decoding as UTF-8 finds the line to report.
    return found["encoding"] or "utf-8"


def _decode(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        "\n".encode(encoding)  # also refuses codecs that are not for text, such as "hex"
    except LookupError:
        raise HancutError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None
    errors = "strict"
    if codecs.lookup(encoding).name in ("big5", "big5hkscs"):
        # Big5 as browsers read it: Windows's punctuation, and Hong Kong's added characters.
        encoding, errors = "cp950", "hancut.hkscs"
        codecs.register_error(errors, _hong_kong_character)
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for chunk in chain(chunks, [b""]):
        state = decoder.getstate()
        try:
            yield decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            # Hand on what precedes the fault, so that the message names the right line.
            decoder.setstate(state)
            yield decoder.decode(chunk[: error.start - len(error.object)])
            raise


def _hong_kong_character(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    end = error.start + 2
    try:
        return error.object[error.start : end].decode("big5hkscs"), end
    except UnicodeDecodeError:
        raise error from None


def _within_line_limit(pieces: Iterable[str], name: str) -> Iterator[str]:
    length = 0
    for piece in pieces:
        room = LONGEST_LINE - length
        if len(piece) > room and not re.search(r"[\r\n]", piece[: room + 1]):
            raise HancutError(f"{name} has a line past the limit of {LONGEST_LINE:,} characters")
        start = piece.rfind("\n") + 1
        start = piece.rfind("\r", start) + 1 or start
        length = len(piece) - start if start else length + len(piece)
        yield piece


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    # A CR ends its line at once, so the LF of a CRLF may open the next piece.
    ignorable = "\ufeff"
    for piece in filter(None, pieces):
        text = piece.removeprefix(ignorable)
        ignorable = "\n" if text.endswith("\r") else ""
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        end = text.rfind("\n") + 1
        if end:
            yield "".join([*unfinished, text[:end]])
            unfinished.clear()
        unfinished.append(text[end:])
    if any(unfinished):
        yield "".join([*unfinished, "\n"])
