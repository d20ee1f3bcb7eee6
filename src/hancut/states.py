"""Where a character stands in its word, and which moves between those states are legal.

A character Begins a word, is in its Middle, Ends it, or is a Single word. In a model with joint
tags, a state's number is its tag's times `len(STATES)`, plus B, M, E or S. The functions of such
numbers take NumPy arrays of them too.
"""

from collections.abc import Iterable
from typing import Any

STATES = "BMES"
B, M, E, S = range(len(STATES))  # as the kernels number them


def word_states(length: int) -> str:
    """The state of each character in a word of that length: S, BE, BME, BMME..."""
    return "S" if length == 1 else f"B{'M' * (length - 2)}E"


def states_of(words: Iterable[str]) -> str:
    return "".join(word_states(len(word)) for word in words)


def position(state: Any) -> Any:
    """B, M, E or S, whatever the tag."""
    return state % len(STATES)


def starts_word(state: Any) -> Any:
    """A text starts in such a state."""
    return (position(state) == B) | (position(state) == S)


def ends_word(state: Any) -> Any:
    """A text ends in such a state."""
    return (position(state) == E) | (position(state) == S)


def is_legal_move(source: Any, target: Any) -> Any:
    """A word starts just where one has ended, and keeps its tag throughout.

    For a table with a row a source, pass `states[:, None], states`.
    """
    same_tag = source // len(STATES) == target // len(STATES)
    return (ends_word(source) == starts_word(target)) & (starts_word(target) | same_tag)
