"""Picks the sentences whose correction would teach a model most."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from hancut.analysis.chunks import chunks
from hancut.analysis.sentences import sentences
from hancut.errors import HancutError
from hancut.files.raw import RawText, read_raw
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.decode.posteriors import word_confidences

_LONGEST_SENTENCE = 200  # characters; a longer one is hard to correct
_PADDING_WORDS = 10  # keep a fragment with one doubtful word from outranking real sentences


class Doubt(NamedTuple):
    """A sentence as the model cuts it, without its whitespace."""

    words: list[str]
    confidences: list[float]


def least_certain(
    segmenter: Decoder, raw: RawText, count: int = 20, *, encoding: str | None = None
) -> list[Doubt]:
    """The distinct sentences with the most expected errors for their length, worst first."""
    if count < 1:
        raise HancutError(f"count must be at least 1, not {count}")
    worst: list[tuple[float, str]] = []
    held: set[str] = set()
    for block in read_raw(raw, encoding):
        for text in map(str.strip, _short_sentences(segmenter, block)):
            if not text or text in held:
                continue
            confidences = word_confidences(segmenter, text)
            entry = (
                (len(confidences) - sum(confidences)) / (len(confidences) + _PADDING_WORDS),
                text,
            )
            held.add(text)
            if len(worst) < count:
                heapq.heappush(worst, entry)
            else:
                held.remove(heapq.heappushpop(worst, entry)[1])
    return [_doubt(segmenter, text) for _, text in sorted(worst, reverse=True)]


def _short_sentences(segmenter: Decoder, block: str) -> Iterator[str]:
    for sentence in sentences(block):
        if len(sentence) > _LONGEST_SENTENCE:
            yield from chunks(segmenter, sentence, _LONGEST_SENTENCE)
        else:
            yield sentence


def _doubt(segmenter: Decoder, text: str) -> Doubt:
    weighed = zip(segmenter.cut(text), word_confidences(segmenter, text), strict=True)
    kept = [(word, confidence) for word, confidence in weighed if not word.isspace()]
    return Doubt([word for word, _ in kept], [confidence for _, confidence in kept])
