"""The units of labelled text, shared by corpus readers, trainers and evaluation."""

from typing import NamedTuple


class Sentence(NamedTuple):
    """A segmented sentence. No word is empty."""

    words: list[str]
    tags: list[str] | None = None
    """One tag a word, "" where a word has none; None if the sentence is untagged."""
    unmarked: frozenset[int] = frozenset()
    """In a partly annotated sentence, the indices in `words` of stretches that nobody has cut."""


class Named(NamedTuple):
    """A text and the entities in it."""

    text: str
    entities: list[tuple[int, int, str]]
    """Start, end and label, in code points with the end excluded. Sorted, and none overlaps."""
