"""The textbook model: start, transition and emission tables, counted and smoothed.

Training has three steps, and the results of the first two can be added up, so that parts of a
corpus can be counted on different machines: `take_inventory`, `count_states`, `counted_tables`.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from hancut.errors import HancutError
from hancut.hmm.counts import Counts, count
from hancut.sentence import Sentence
from hancut.states import M, is_legal_move, position, starts_word
from hancut.training.packing import Numbers
from hancut.training.strings import Strings
from hancut.training.symbols import ANY_DIGIT, ANY_LETTER, Symbols, Tables, count_characters
from hancut.training.text import LabelledText, Words

POINTS_PER_NAT = 1000
MOST_JOINT_TAGS = 500
_LOWEST_SCORE = -32000
# A character may have the states that hold this share of its occurrences, up to this many.
_PLAUSIBLE_SHARE = 0.002
_MOST_STATES = 48
_RARE_CHARACTER = 10  # occurrences; it may also have the commonest states of other rare ones


@dataclass(frozen=True)
class Inventory:
    """The distinct words and tags of a corpus. `a + b` merges those of two parts."""

    words: frozenset[str]
    tags: Counter[str]
    """How many characters of words longer than one have each tag."""

    def __add__(self, other: "Inventory") -> "Inventory":
        tags = self.tags.copy()
        tags.update(other.tags)
        return Inventory(self.words | other.words, tags)

    def tag_names(self) -> list[str]:
        """The first is the tag that any word may fall back on."""
        if len(self.tags) > MOST_JOINT_TAGS:
            raise HancutError(
                f"a joint HMM holds at most {MOST_JOINT_TAGS} tags, and the corpus has "
                f"{len(self.tags)}: check its format, or use the perceptron method"
            )
        return sorted(self.tags, key=lambda tag: (-self.tags[tag], tag))

    def symbols(self, folds: dict[str, str] | None = None) -> Symbols:
        return Symbols(count_characters("".join(self.words)), folds)


def _all_tags(sentences: Iterable[Sentence]) -> Iterable[str]:
    return chain.from_iterable(sentence.tags or () for sentence in sentences)


def take_inventory(sentences: Sequence[Sentence], pos: bool) -> Inventory:
    if any(sentence.unmarked for sentence in sentences):
        raise HancutError("partly annotated sentences cannot be counted: use the perceptron method")
    words = list(chain.from_iterable(sentence.words for sentence in sentences))
    tags: Counter[str] = Counter()
    if pos:
        for sentence in sentences:
            if not sentence.tags or not all(sentence.tags):
                raise HancutError(
                    f"a joint HMM needs a tag on every word: {' '.join(sentence.words[:20])}"
                )
        for (word, tag), times in Counter(zip(words, _all_tags(sentences), strict=True)).items():
            tags[tag] += times * (len(word) - 1)
    return Inventory(frozenset(words), tags)


def count_states(sentences: Sequence[Sentence], symbols: Symbols, tags: Sequence[str]) -> Counts:
    """With `tags`, a state is a tag's number * 4 + its B/M/E/S state."""
    corpus = LabelledText(sentences)
    states = corpus.states().astype(np.intp)
    if tags:
        offsets = {tag: 4 * number for number, tag in enumerate(tags)}
        states += np.repeat([offsets[tag] for tag in _all_tags(sentences)], corpus.lengths)
    encoded = symbols.encode(corpus.text)
    # The inside of a number or Latin word is never the model's to decide. Counting it would teach
    # that digits and letters belong in the middle of words, and so glue them to their neighbours.
    counted = ~(
        np.isin(encoded, [ANY_DIGIT, ANY_LETTER])
        & (position(states) == M)
        & (encoded == np.roll(encoded, 1))
        & (encoded == np.roll(encoded, -1))
    )
    lengths = np.add.reduceat(counted, corpus.bounds[:-1], dtype=np.intp)
    return count(encoded[counted], states[counted], lengths, len(symbols), 4 * max(len(tags), 1))


def _scores(counts: Counts, alpha: float) -> tuple[Numbers, Numbers]:
    """Log probabilities in points: transitions, with the start as a last row, and emissions."""
    states = np.arange(len(counts.start))
    prior = Counts(
        np.where(starts_word(states), alpha, 0),
        np.where(is_legal_move(states[:, None], states), alpha, 0),
        np.full(counts.emissions.shape, alpha),
    )
    start, transitions, emissions = (counts + prior).probabilities(0)
    emissions[:, 0] = 1  # Whitespace tells nothing.

    def points(table: Numbers) -> Numbers:
        floor = np.exp(_LOWEST_SCORE / POINTS_PER_NAT)
        return np.array(np.rint(POINTS_PER_NAT * np.log(np.maximum(table, floor))), np.int16)

    return points(np.vstack([transitions, start])), points(emissions)


def _without_tags(counts: Counts) -> Counts:
    tags = len(counts.start) // 4
    return Counts(
        counts.start.reshape(tags, 4).sum(axis=0),
        counts.transitions.reshape(tags, 4, tags, 4).sum(axis=(0, 2)),
        counts.emissions.reshape(tags, 4, -1).sum(axis=0),
    )


def _joint_tables(counts: Counts, alpha: float) -> Tables:
    transitions, emissions = _scores(counts, alpha)
    seen = counts.emissions.T
    totals = seen.sum(axis=1, keepdims=True)
    rare = totals[:, 0] < _RARE_CHARACTER
    seen = seen + rare[:, None] * seen[rare].sum(axis=0) / max(seen[rare].sum(), 1)
    plausible = seen > _PLAUSIBLE_SHARE * seen.sum(axis=1, keepdims=True)
    np.put_along_axis(plausible, np.argsort(-seen, kind="stable")[:, _MOST_STATES:], False, axis=1)
    plausible[:, :4] = True
    symbols, states = np.nonzero(plausible)
    return {
        "joint.bounds": np.append(0, np.cumsum(plausible.sum(axis=1))).astype(np.uint32).data,
        "joint.candidates": states.astype(np.uint16).data,
        "joint.emissions": emissions[states, symbols].data,
        "joint.transitions": transitions.T.ravel().data,
    }


def counted_tables(counts: Counts, inventory: Inventory, symbols: Symbols, alpha: float) -> Tables:
    if not 0 < alpha < np.inf:
        raise HancutError(f"alpha must be a positive number, not {alpha!r}")
    transitions, emissions = _scores(_without_tags(counts), alpha)

    # The scores use no words, but evaluation and search need to know them.
    strings = Strings(symbols)
    numbers = strings.add_words(Words(sorted(inventory.words)), np.ones(len(inventory.words), bool))
    is_word = np.zeros(len(strings), bool)
    is_word[numbers] = True
    trie = strings.pack(is_word)
    trie.fill(is_word)

    tables = strings.tables(trie) | {
        "emissions": emissions.T.ravel().data,
        "transitions": transitions.astype(np.int32).ravel().data,
    }
    return tables | _joint_tables(counts, alpha) if inventory.tags else tables
