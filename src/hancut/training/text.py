"""A corpus as one string and flat arrays, which is how the trainers read it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hancut.sentence import Sentence
from hancut.states import B, E, M, S

FREE, CUT, JOINED = range(3)  # as in kernels/base/lattice.pxd


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class Words:
    """Strings laid end to end."""

    def __init__(self, words: Sequence[str]) -> None:
        self.text = "".join(words)
        self.lengths = np.fromiter(map(len, words), np.int64, len(words))
        self.ends = np.cumsum(self.lengths)
        self.starts = self.ends - self.lengths


class LabelledText(Words):
    """The words of some sentences. Sentence i is text[bounds[i]:bounds[i + 1]]."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        super().__init__(list(chain.from_iterable(sentence.words for sentence in sentences)))
        self.word_counts = np.array([len(sentence.words) for sentence in sentences], np.int64)
        first_words = np.cumsum(self.word_counts) - self.word_counts
        self.bounds = np.append(self.starts[first_words], len(self.text))
        self.marked = np.ones(len(self.lengths), bool)
        for first, sentence in zip(first_words, sentences, strict=True):
            for index in sentence.unmarked:
                self.marked[first + index] = False
        self.is_real = np.ones(len(sentences), bool)
        """False for a made-up sentence: it is learnt from, but attests no word."""

    def gaps(self) -> NDArray[np.uint8]:
        """What the labels say of the gap before each character."""
        gaps = np.repeat(np.where(self.marked, JOINED, FREE).astype(np.uint8), self.lengths)
        gaps[self.starts] = CUT
        return gaps

    def states(self) -> NDArray[np.uint8]:
        states = np.full(len(self.text), M, np.uint8)
        states[self.starts] = B
        states[self.ends - 1] = np.where(self.lengths == 1, S, E)
        return states
