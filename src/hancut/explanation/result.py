"""What an explanation holds. Scores are in nats: a lead of 1 makes a path e times as likely."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hancut.corpus.words import word_states

Cause = Literal["characters", "lexicon", "transitions", "rule", "user word"]


def states_of(words: list[str]) -> str:
    return "".join(word_states(len(word)) for word in words)


class Cell(NamedTuple):
    """One state of one character."""

    score: float
    """What the character adds. In a counted HMM, log P(character | state)."""
    best: float
    """The score of the best path from the start to here."""
    came_from: str
    """That path's state at the previous character; "" at the first."""


@dataclass(frozen=True)
class Boundary:
    """The decision between text[offset - 1] and text[offset]."""

    offset: int
    is_cut: bool
    cut_probability: float
    decided_by: Cause
    evidence: dict[Cause, float] = field(default_factory=dict)
    """By how much each source prefers the chosen path to the best one that decides otherwise here.

    Empty where a rule or a user word leaves no choice.
    """
    lexicon_words: dict[str, float] = field(default_factory=dict)
    """The lexicon's evidence word by word, strongest first."""
    otherwise: list[str] = field(default_factory=list)
    """The words that only that other path has."""

    @property
    def margin(self) -> float:
        return sum(self.evidence.values()) if self.evidence else float("inf")


@dataclass(frozen=True, repr=False)
class Explanation:
    """Print it for tables, or write `to_html()` to a file for a picture."""

    text: str
    words: list[str]
    confidences: list[float]
    runner_up: list[str] | None
    """The second best way to cut the text; None if there is no other."""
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
        return states_of(self.words)

    @property
    def margin(self) -> float:
        """The chosen path's lead over the runner-up."""
        return min((boundary.margin for boundary in self.boundaries), default=float("inf"))

    def to_html(self) -> str:
        """A page that needs no other file."""
        from hancut.explanation.picture import draw_page

        return draw_page(self)

    def __str__(self) -> str:
        from hancut.explanation.terminal import draw_tables

        return draw_tables(self)

    def __repr__(self) -> str:
        return f"<Explanation of {self.words!r}>"
