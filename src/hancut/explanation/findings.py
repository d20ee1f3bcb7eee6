"""What an explanation holds. Scores are in nats: a lead of 1 makes a path e times as likely."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from hancut.evaluation import differences, word_spans
from hancut.sentence import Sentence
from hancut.states import states_of

Cause = Literal[
    "characters", "lexicon", "transitions", "rule", "user word", "pattern", "name", "term"
]


class Dispute(NamedTuple):
    """A stretch of the text that the runner-up cuts otherwise."""

    start: int
    end: int
    chosen: list[str]
    runner_up: list[str]


class Join(NamedTuple):
    """A coarse word that is made of several fine words."""

    start: int
    end: int
    parts: list[str]
    cause: Cause
    """Whether they are one as a "name" or as a "term"."""


class Cell(NamedTuple):
    """One state of one character."""

    score: float
    """What the character adds. In a counted HMM, log P(character | state)."""
    best: float
    """The score of the best path from the start of the line to here."""
    came_from: str
    """That path's state at the previous character; "" at the first of a line."""


@dataclass(frozen=True)
class Boundary:
    """The decision between text[offset - 1] and text[offset]."""

    offset: int
    is_cut: bool
    cut_probability: float
    decided_by: Cause
    evidence: dict[Cause, float] = field(default_factory=dict)
    """By how much each source prefers the chosen path to the best one that decides otherwise here.

    Empty where a rule, a user word or a pattern leaves no choice. Where a name or a term joins two
    fine words, this is the evidence for the cut between those.
    """
    lexicon_words: dict[str, float] = field(default_factory=dict)
    """The lexicon's evidence word by word, strongest first."""
    otherwise: list[str] = field(default_factory=list)
    """The words that only that other path has."""

    @property
    def is_coarse_join(self) -> bool:
        return self.decided_by in ("name", "term")

    @property
    def margin(self) -> float:
        return sum(self.evidence.values()) if self.evidence else float("inf")


@dataclass(frozen=True, repr=False)
class Findings:
    """All that is known of how one text was cut."""

    text: str
    words: list[str]
    fine_words: list[str]
    """The words of the lattice. They are `words`, unless the segmenter is coarse."""
    confidences: list[float]
    runner_up: list[str] | None
    """The second best way to cut the text into fine words; None if there is no other."""
    boundaries: list[Boundary]
    lattice: list[dict[str, Cell]]
    """For each character, the states that a path can have there."""
    transitions: dict[str, dict[str, float]]
    """The score of each legal move, from "start" or a state. Empty for a joint HMM."""
    is_counted: bool
    """Whether scores are log probabilities."""

    @property
    def states(self) -> str:
        """The chosen path: B, M, E or S for each character."""
        return states_of(self.fine_words)

    @property
    def joins(self) -> list[Join]:
        joins = []
        for start, end in word_spans(self.words):
            if gaps := [gap for gap in self.boundaries[start : end - 1] if gap.is_coarse_join]:
                edges = pairwise([start, *(gap.offset for gap in gaps), end])
                parts = [self.text[first:last] for first, last in edges]
                joins.append(Join(start, end, parts, gaps[0].decided_by))
        return joins

    @property
    def margin(self) -> float:
        """The chosen path's lead over the runner-up."""
        return min((boundary.margin for boundary in self.boundaries), default=float("inf"))

    @property
    def disputes(self) -> list[Dispute]:
        """Where the runner-up differs from the chosen fine words."""
        paths = Sentence(self.fine_words), Sentence(self.runner_up or self.fine_words)
        return [Dispute(*difference) for difference in differences(*paths)]
