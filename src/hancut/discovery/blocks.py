"""A stretch of text small enough to hold, with the model's view of it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from tempfile import SpooledTemporaryFile

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.decode.posteriors import cut_probabilities
from hancut.kernels.lexicon.alphabet import is_han
from hancut.training.text import code_points

LONGEST_WORD = 6
BLOCK_CHARACTERS = 1 << 18
BYTES_IN_MEMORY = 1 << 26


class Block:
    def __init__(self, segmenter: Decoder, text: str) -> None:
        self.text = f"\n{text}\n"  # Every word now has two neighbours.
        self.characters = code_points(self.text)
        counts = np.bincount(self.characters)
        table = np.zeros(len(counts), bool)
        table[counts > 0] = [is_han(chr(point)) for point in np.flatnonzero(counts)]
        self.is_han = table[self.characters]
        self.cuts = np.asarray(cut_probabilities(segmenter, self.text))

    def apart(self, starts: NDArray[np.intp], length: int) -> NDArray[np.float32]:
        """How likely the model is to cut at both ends of each string."""
        return np.array(self.cuts[starts] * self.cuts[starts + length])

    def joined(self, starts: NDArray[np.intp], length: int) -> NDArray[np.float32]:
        """How likely it is not to cut at each string's weakest place."""
        return np.array(1 - self.cuts[starts + np.arange(1, length)[:, None]].max(axis=0))


@contextmanager
def replayable(segmenter: Decoder, texts: Iterable[str]) -> Iterator[Callable[[], Iterator[Block]]]:
    """Give a function that yields the same blocks at each call, though `texts` may be a pipe."""
    with SpooledTemporaryFile(
        BYTES_IN_MEMORY, "w+", encoding="utf-8", errors="surrogatepass", newline="\n"
    ) as spool:
        for text in texts:
            lines = filter(None, map(str.strip, text.split("\n")))
            spool.write("".join([f"{line}\n" for line in lines]))

        def blocks() -> Iterator[Block]:
            spool.seek(0)
            while text := spool.read(BLOCK_CHARACTERS):
                yield Block(segmenter, text + spool.readline(BLOCK_CHARACTERS))

        yield blocks
