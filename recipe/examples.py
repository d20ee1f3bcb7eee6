"""One sentence as the teacher learns it. Any of its labels may be unknown."""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise

import numpy as np
from corpora import Span
from network import STANDARDS
from spans import ENTITY_STATES
from units import units_of

UNKNOWN = -100


@dataclass
class Example:
    units: list[str]
    offsets: np.ndarray  # of the units, in the text without its whitespace
    starts: np.ndarray  # units by standards: 1, 0 or UNKNOWN
    entities: np.ndarray  # units by entity states: whether the state may be right
    labels: dict[str, list[str]] = field(default_factory=dict)  # one a unit

    @classmethod
    def of(cls, text: str) -> "Example":
        units = units_of(text)
        return cls(
            units,
            np.array([0, *accumulate(map(len, units))][:-1]),
            np.full((len(units), len(STANDARDS)), UNKNOWN, np.float32),
            np.ones((len(units), len(ENTITY_STATES)), bool),
        )

    def set_words(self, standard: str, words: list[str]) -> None:
        edges = [0, *accumulate(map(len, words))]
        self.starts[:, STANDARDS.index(standard)] = np.isin(self.offsets, edges)

    def set_tags(self, scheme: str, words: list[str], tags: list[str]) -> None:
        by_character = [tag for word, tag in zip(words, tags, strict=True) for _ in word]
        self.labels[scheme] = [by_character[offset] for offset in self.offsets]

    def set_entities(self, *opinions: list[Span]) -> None:
        """Where the opinions differ, the state that any of them gives is allowed."""
        self.entities[:] = False
        for spans in opinions:
            states = ["O"] * len(self.units)
            for *ends, label in spans:
                first, last = np.searchsorted(self.offsets, ends)
                places = "S" if last - first == 1 else f"B{'I' * (last - first - 2)}E"
                states[first:last] = [f"{place}-{label}" for place in places[: last - first]]
            self.entities[range(len(states)), list(map(ENTITY_STATES.index, states))] = True

    def forget_disputes(self, *standards: str) -> None:
        """Between two shared cuts, if each of two models has a cut of its own, one has erred."""
        columns = list(map(STANDARDS.index, standards))
        starts = self.starts[:, columns].astype(bool)
        for first, last in pairwise([*np.flatnonzero(starts.all(1)), len(starts)]):
            if starts[first + 1 : last].any(0).all():
                self.starts[first + 1 : last, columns] = UNKNOWN
