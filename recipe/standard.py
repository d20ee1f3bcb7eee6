"""Where words start: a blend of the teacher's heads, then the default model's conventions."""

from collections.abc import Container, Iterator
from itertools import accumulate, pairwise

import numpy as np
import regex
from folds import fold

# The Treebank head leads. The others (GSD, GSD with affixes joined, OntoNotes) settle its doubts.
HEAD_WEIGHTS = np.array([0.4, 0.05, 0.25, 0.3])
THRESHOLD = 0.4
GSD = 1
LONG_COMPOUND = 4

# Conventions where the corpora disagree or the teacher wavers. Each group becomes a word.
APART = [
    r"(\p{Han}{2,})(们)",  # 孩子 们, but 我们
    r"(副)(\p{Han}+[长席理任记统官授])",  # 副 主席
    r"(很)([^多少])",
    r"(\d+)(年代)",
    r"([\d十百千万]+)([多余])",
    r"(\w+)([·•‧・])(\w+)(?:([·•‧・])(\w+))*",  # the parts of a foreign name
]
# Two neighbours, written with a space between them, that make one word.
TOGETHER = [r"\d{4} 年", r"\p{Han}{2} 主义", r"…+ …+", r"—+ —+"]

_APART = regex.compile("|".join(APART))
_TOGETHER = regex.compile("|".join(TOGETHER))


def blended_starts(
    units: list[str], logits: np.ndarray, in_person: np.ndarray, lexicon: Container[str]
) -> Iterator[int]:
    """The units at which the heads, together, start a word."""
    probabilities = 1 / (1 + np.exp(-logits.astype(np.float32)))
    starts = np.flatnonzero(probabilities @ HEAD_WEIGHTS > THRESHOLD).tolist()
    for first, last in pairwise(sorted({0, *starts, len(units)})):
        yield first
        # A long compound that no lexicon lists is more use in GSD's finer parts: 纤维板 厂.
        if last - first >= LONG_COMPOUND and fold("".join(units[first:last])) not in lexicon:
            inside = range(first + 1, last)
            yield from (at for at in inside if probabilities[at, GSD] > 0.5 and not in_person[at])


def apply_conventions(units: list[str], edges: list[int]) -> Iterator[int]:
    """Revise the edges between words, which count units and include both ends of the text."""
    previous = ""
    for first, last in pairwise(edges):
        word = fold("".join(units[first:last]))
        if not _TOGETHER.fullmatch(f"{previous} {word}"):
            yield first
        if match := _APART.fullmatch(word):
            cuts = {start for starts in match.allspans()[1:] for start, _ in starts}
            offsets = accumulate(map(len, units[first:last]))
            yield from (edge for edge, at in enumerate(offsets, first + 1) if at in cuts)
        previous = word
    yield edges[-1]
