"""Divides a text into pieces of a limited size, for an embedding model or a prompt."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from operator import index
from typing import Literal, overload

from hancut.analysis.sentences import pieces, sentence_ends
from hancut.errors import HancutError
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.tokens import Token

Length = Callable[[str], int]

_PAUSES = "，；：、,;:"


@overload
def chunks(
    segmenter: Decoder,
    text: str,
    size: int,
    *,
    overlap: int = 0,
    length: Length = len,
    offsets: Literal[False] = False,
) -> list[str]: ...
@overload
def chunks(
    segmenter: Decoder,
    text: str,
    size: int,
    *,
    overlap: int = 0,
    length: Length = len,
    offsets: Literal[True],
) -> list[Token]: ...
def chunks(
    segmenter: Decoder,
    text: str,
    size: int,
    *,
    overlap: int = 0,
    length: Length = len,
    offsets: bool = False,
) -> list[str] | list[Token]:
    """Return pieces of at most `size` that end where a sentence does or, failing that, a word.

    `length` measures a piece. Each repeats up to `overlap` of the one before it; with no overlap
    they join back to `text`. With `offsets` they are tokens, which have a `start` and an `end`.
    """
    if not 0 <= index(overlap) < index(size):
        raise HancutError(
            f"size must be 1 or more, and overlap from 0 to less than it, not {size} and {overlap}"
        )
    return pieces(text, _Chunker(segmenter, text, size, overlap, length).spans(), offsets)


class _Chunker:
    def __init__(
        self, segmenter: Decoder, text: str, size: int, overlap: int, length: Length
    ) -> None:
        self._segmenter, self._text, self._length = segmenter, text, length
        self._size, self._overlap = size, overlap
        self._sentences = [0, *sentence_ends(text)]
        self._words = [0]  # the bounds of those of the last sentence that was too long

    def spans(self) -> Iterator[tuple[int, int]]:
        start = end = 0
        while end < len(self._text):
            start, end = self._next_span(start, end)
            yield start, end

    def _next_span(self, last_start: int, done: int) -> tuple[int, int]:
        """The chunk that goes on from `done`. The overlap gives way to a whole sentence or word."""
        is_mid_sentence = done < self._words[-1]
        starts = self._starts(self._words if is_mid_sentence else self._sentences, last_start, done)
        if not is_mid_sentence:
            for start in starts:
                if end := self._furthest(self._sentences, start, done):
                    return start, end
            sentence = self._text[done : self._sentences[bisect_right(self._sentences, done)]]
            self._words = list(accumulate(map(len, self._segmenter.cut(sentence)), initial=done))
        for start in starts:
            if end := self._furthest(self._sentences, start, done):
                return start, end
            if end := self._furthest(self._words, start, done):
                return start, self._last_pause(done, end)
        characters = range(done, self._words[bisect_right(self._words, done)])
        return done, self._furthest(characters, done, done) or done + 1

    def _starts(self, bounds: list[int], last_start: int, done: int) -> list[int]:
        """The places from which the text up to `done` may be repeated, earliest first."""
        if not self._overlap:
            return [done]
        inside = bounds[bisect_right(bounds, last_start) : bisect_left(bounds, done)]
        first = bisect_left(
            inside, True, key=lambda start: self._length(self._text[start:done]) <= self._overlap
        )
        return [*inside[first:], done]

    def _furthest(self, bounds: Sequence[int], start: int, done: int) -> int | None:
        """The last of the bounds after `done` at which a chunk from `start` can end."""
        first = bisect_right(bounds, done)
        if self._length is len:
            after = bisect_right(bounds, start + self._size, first)
        else:
            after = self._first_too_far(bounds, start, first)
        return bounds[after - 1] if after > first else None

    def _first_too_far(self, bounds: Sequence[int], start: int, first: int) -> int:
        """Never measures much more than a chunk, however long the text or its next sentence is."""

        def is_too_far(end: int) -> bool:
            return self._length(self._text[start:end]) > self._size

        reach = self._size
        while start + reach < bounds[-1] and not is_too_far(start + reach):
            reach *= 2
        last = bisect_right(bounds, start + reach, first)
        return bisect_left(bounds, True, first, last, key=is_too_far)

    def _last_pause(self, done: int, end: int) -> int:
        """The end of a clause in the second half of the new text, or else `end`."""
        words = self._words
        late = words[bisect_right(words, (done + end) // 2) : bisect_right(words, end)]
        return next((at for at in reversed(late) if self._text[at - 1] in _PAUSES), end)
