"""Has chardet choose the encoding of a file, and asks when it is unsure."""

import codecs
import re
from itertools import islice
from typing import IO

from hancut.errors import HancutError

_CHUNK_SIZE = 1 << 16
_ENCODINGS = ("ascii", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5hkscs")  # ascii: no fit
_ENOUGH = 12  # bytes beyond ASCII. A word or two can pass for any encoding.
_CLEAR_LEAD = 3  # times the confidence in the next encoding
_PLAINLY_UTF8 = r"[\u2e80-\u9fff\uf900-\U0003ffff]"  # Chinese, a byte order mark or emoji
# GBK can pass for UTF-8, as 学习 does for ѧϰ and 毛 for ë. café and °C are unlike that.
_PERHAPS_GBK = (
    r"(?<![A-Za-z])(?:[\x80-\u07ff]{2,}+|[\u0100-\u036f\u03d0-\u07ff])(?![A-Za-z])"
    r"|\A[^A-Za-z\u0800-\uffff]++\Z|[\0\ua000-\uf8ff]"
)

WINDOWS_EURO = "It holds € as Windows writes it, which GBK lacks. "


class UnknownEncodingError(HancutError):
    """A file has too little text to tell its encoding from, or fits none."""


def choose_encoding(file: IO[bytes], name: str, given: str | None) -> str:
    """The encoding of a seekable file. `given` decides, unless the file is plainly UTF-8."""
    chunks = iter(lambda: file.read(_CHUNK_SIZE) + file.readline(_CHUNK_SIZE), b"")
    sample = b"".join(islice((c for c in chunks if not c.isascii() or b"\0" in c), 2))
    file.seek(0)
    if _is_utf8(sample, is_doubted=bool(given)):
        return "utf-8"
    if not (encoding := given or _detect(sample)):
        euro = WINDOWS_EURO * sample.startswith(b"\x80", _valid_length(sample, "gb18030"))
        raise UnknownEncodingError(
            f"cannot tell the encoding of {name}. {euro}Save it as plain text in UTF-8, or name"
            " the encoding, such as gbk or big5, with --encoding (encoding= in Python)"
        )
    if codecs.lookup(encoding).name.startswith("big5"):
        # Windows's Big5 has its own punctuation, but lacks Hong Kong's added characters.
        return max("cp950", "big5hkscs", key=lambda kind: _valid_length(sample, kind))
    return encoding


def _is_utf8(sample: bytes, is_doubted: bool) -> bool:
    """chardet takes longer to start than all of hancut, and is sure that 学习 in GBK is UTF-8."""
    text = sample[: (length := _valid_length(sample, "utf-8"))].decode()
    is_long = length - len(text.encode("ascii", "ignore")) >= _ENOUGH
    if length < len(sample):
        return is_long and not is_doubted
    return (
        is_long
        or bool(re.search(_PLAINLY_UTF8, text))
        or not (is_doubted or re.search(_PERHAPS_GBK, text))
    )


def _valid_length(sample: bytes, encoding: str) -> int:
    try:
        sample.decode(encoding)
    except UnicodeDecodeError as error:
        return error.start
    return len(sample)


def _detect(sample: bytes) -> str | None:
    """Ask about ever more of the sample, so that a bad byte cannot hide what comes before it."""
    import chardet

    if b"\0" not in sample:  # Runs of ASCII tell nothing, except in UTF-16.
        sample = re.sub(rb"(?<![\x80-\xff])[^\x80-\xff]+", b" ", sample)
    for size in (64, 256, 1024, _CHUNK_SIZE):
        best, *others = chardet.detect_all(
            sample, True, max_bytes=size, include_encodings=_ENCODINGS, no_match_encoding="ascii"
        )
        is_enough = len(re.findall(rb"[\x80-\xff].?", sample[:size])) * 2 >= _ENOUGH
        is_clear = all(best["confidence"] > _CLEAR_LEAD * other["confidence"] for other in others)
        encoding = codecs.lookup(best["encoding"] or "ascii").name
        if encoding.startswith("utf") or (encoding != "ascii" and is_enough and is_clear):
            return encoding
    return None
