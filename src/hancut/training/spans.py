"""Turns the spans of entities into labels on a model's words."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from hancut.analysis.entities import entities
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Entity
from hancut.training.namer import UNLABELLED, LabelledWords, lanes_of

Span = tuple[int, int, str]


class Finder(Decoder):
    def entities(self, text: str) -> list[Entity]:
        return entities(self, text)


def learnt_spans(finder: Finder, text: str) -> list[Span]:
    return [
        (e.start, e.end, e.label) for e in finder.entities(text) if e.label in finder.model.labels
    ]


def label_words(
    decoder: Decoder, text: str, spans: list[Span], numbers: dict[str, int]
) -> LabelledWords:
    """A span that is not whole words, or whose label has no number, teaches nothing."""
    words = decoder.cut(text)
    ends = accumulate(map(len, words))
    kept = [(word, end) for word, end in zip(words, ends, strict=True) if not word.isspace()]
    starts, stops = [end - len(word) for word, end in kept], [end for _, end in kept]
    names = []
    doubtful: list[int] = []
    for start, end, label in spans:
        first, stop = bisect_right(stops, start), bisect_left(starts, end)
        if label in numbers and first < stop and start <= starts[first] and stops[stop - 1] <= end:
            names.append((first, stop, numbers[label]))
        else:
            doubtful += range(first, stop)
    lanes = lanes_of(len(kept), names)
    for index in doubtful:
        lanes[index] = UNLABELLED
    return LabelledWords([word for word, _ in kept], lanes)
