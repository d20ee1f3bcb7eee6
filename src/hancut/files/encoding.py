"""Chooses the encoding of a file."""

import codecs
import re
from typing import IO

from hancut.errors import HancutError

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")
_SAMPLE_SIZES = [32 << 2 * step for step in range(7)]
# NUL counts because it is half of every ASCII character in UTF-16.
_BEYOND_ASCII = re.compile(rb"[^\x01-\x7f]")
# The library's lead of one encoding over the next, times the bytes that it rests on. The lead is
# capped because one common word in the wrong encoding can earn a great one.
_LEAST_EVIDENCE = 0.5
_GREATEST_LEAD = 0.07
# A word or two of GBK can pass for UTF-8, as 学习 does for ѧϰ, but not twelve bytes.
_PLAINLY_UTF8 = r"[\u2e80-\U0003ffff]"
_PERHAPS_GBK = r"(?<![A-Za-z])(?:[\x80-\u07ff]{2,}+|[\u0100-\u036f\u03d0-\u07ff])(?![A-Za-z])"
_CONVINCING_BYTES = 12

WINDOWS_EURO = "It holds € as Windows writes it, which GBK lacks. "


class UnknownEncodingError(HancutError):
    """A file has too little text to tell its encoding from, or fits none."""


def choose_encoding(file: IO[bytes], name: str, given: str | None) -> str:
    """The encoding of a seekable file. `given` decides, unless the file is plainly UTF-8."""
    sample = _sample(file)
    text, fault = _valid_part(sample, "utf-8")
    # The library takes several times as long to load as a model, and most files can do without it.
    if "\0" not in text[:1000]:
        weight = len(text.encode()) - len(text.encode("ascii", "ignore"))
        if not fault and (weight >= _CONVINCING_BYTES or re.search(_PLAINLY_UTF8, text)):
            return "utf-8"
        if not given and (
            weight >= _CONVINCING_BYTES or not (fault or re.search(_PERHAPS_GBK, text))
        ):
            return "utf-8"
    encoding = given or (_detect(sample) if fault or b"\0" in sample else None)
    if encoding is None:
        euro = WINDOWS_EURO * (_valid_part(sample, "gb18030")[1] == b"\x80")
        raise UnknownEncodingError(
            f"cannot tell the encoding of {name}. {euro}Save it as plain text in UTF-8, or name"
            " the encoding, such as gbk or big5, with --encoding (encoding= in Python)"
        )
    if codecs.lookup(encoding).name.startswith("big5"):
        # Windows's Big5 has its own punctuation, but lacks Hong Kong's added characters.
        return max("cp950", "big5hkscs", key=lambda kind: len(_valid_part(sample, kind)[0]))
    return encoding


def _sample(file: IO[bytes]) -> bytes:
    """What follows the file's opening ASCII, which says nothing about its encoding."""
    start, sample = 0, b""
    while not sample and (chunk := file.read(_SAMPLE_SIZES[-1])):
        if (b"\0" in chunk or not chunk.isascii()) and (beyond := _BEYOND_ASCII.search(chunk)):
            file.seek(start + (max(beyond.start() - 1, 0) & ~1))  # even, for UTF-16
            sample = file.read(_SAMPLE_SIZES[-1] + 1)
        start += len(chunk)
    file.seek(0)
    return sample


def _valid_part(sample: bytes, encoding: str) -> tuple[str, bytes]:
    """The text before the first byte that does not fit, and that byte if there is one."""
    is_whole = len(sample) <= _SAMPLE_SIZES[-1]
    try:
        return codecs.getincrementaldecoder(encoding)().decode(sample, is_whole), b""
    except UnicodeDecodeError as error:
        return sample[: error.start].decode(encoding), sample[error.start : error.start + 1]


def _detect(sample: bytes) -> str | None:
    """Ask about ever more of the sample, so that a bad byte cannot hide what comes before it."""
    import chardet

    for size in _SAMPLE_SIZES:
        best, *others = chardet.detect_all(
            sample,
            True,
            max_bytes=size,
            include_encodings=["ascii", *_ENCODINGS],
            no_match_encoding="ascii",
            compat_names=False,
        )
        lead = best["confidence"]
        if others:
            lead = min(lead - 2 * others[0]["confidence"], _GREATEST_LEAD)
        evidence = lead * len(_BEYOND_ASCII.findall(sample, 0, size))
        if best["encoding"] in _ENCODINGS and evidence >= _LEAST_EVIDENCE:
            return best["encoding"]
    return None
