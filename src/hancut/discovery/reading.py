"""A collection as a segmenter reads it, kept so that it can be gone through again and again."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO

from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.reading import read_places
from hancut.threads import map_in_order

BLOCK_CHARACTERS = 1 << 17
BYTES_IN_MEMORY = 1 << 24

_PLACE = 8  # bytes, of which the first four are the character
_EXAMPLE_MARGIN = 10
# Nothing that could end a cell or start a formula in a spreadsheet gets into an example.
_PLAIN_TEXT = re.compile(r"[\w，。、！？：；“”‘’《》「」（）…·]*")


class Reading:
    """Yields blocks of the kernels' Places: a character each, and what the segmenter made of it."""

    def __init__(self, spool: IO[bytes], sizes: list[int]) -> None:
        self._spool, self._sizes = spool, sizes

    def __iter__(self) -> Iterator[bytes]:
        self._spool.seek(0)
        return map(self._spool.read, self._sizes)

    def quote(self, start: int, length: int) -> tuple[str, str]:
        """The string at this place, as it is written there, and the same with its surroundings."""
        margin = min(start, _EXAMPLE_MARGIN)
        self._spool.seek((start - margin) * _PLACE)
        places = memoryview(self._spool.read((margin + length + _EXAMPLE_MARGIN) * _PLACE))
        text = "".join(map(chr, places.cast("I")[:: _PLACE // 4]))
        before, word = text[:margin], text[margin : margin + length]
        return word, _plain(before[::-1])[::-1] + _plain(text[margin:])


@contextmanager
def read(segmenter: Decoder, texts: Iterable[str], threads: int) -> Iterator[Reading]:
    """`texts` end in line breaks. They are drawn once, and only by the calling thread."""
    blocks = _blocks(texts)
    with SpooledTemporaryFile(BYTES_IN_MEMORY) as spool:
        sizes: list[int] = []
        while batch := list(islice(blocks, 4 * threads)):
            places = map_in_order(partial(read_places, segmenter), batch, min(threads, len(batch)))
            sizes += map(spool.write, places)
        yield Reading(spool, sizes)


def _blocks(texts: Iterable[str]) -> Iterator[str]:
    """Regroup into whole lines, or failing that sentences, of up to BLOCK_CHARACTERS."""
    waiting: list[str] = []
    length = 0
    for text in texts:
        waiting.append(text)
        length += len(text)
        if length > BLOCK_CHARACTERS:
            joined, start = "".join(waiting), 0
            while (limit := start + BLOCK_CHARACTERS) < length:
                end = joined.rfind("\n", start, limit) + 1 or joined.rfind("。", start, limit) + 1
                yield joined[start : end or limit]
                start = end or limit
            waiting, length = [joined[start:]], length - start
    yield "".join(waiting)


def _plain(text: str) -> str:
    match = _PLAIN_TEXT.match(text)
    return match[0] if match else ""
