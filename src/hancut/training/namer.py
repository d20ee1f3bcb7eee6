"""Teaches a model that cuts to find names, and to join its words into coarse ones."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from hancut.errors import HancutError
from hancut.kernels.learn.name_learner import NameLearner, find_keys
from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.kernels.tag.namer import Layout
from hancut.model import Model, container
from hancut.model.namer import NamerTables, common_words
from hancut.states import STATES, word_states
from hancut.training.name_gates import Shares, counted_gates, open_gates, widened
from hancut.training.name_rows import NO_HINTS, Hinted, Learning, Rows, look_up
from hancut.training.packing import Numbers
from hancut.training.tagger_vocabulary import identify
from hancut.training.text import Words

UNLABELLED = 0  # as a word's lane, or as its join
_SMALL_CORPUS = 1000  # sentences


@dataclass(frozen=True)
class NamerSettings:
    epochs: int = 12
    """A small corpus gets three times as many."""
    step: int = 2
    margin: int = 40
    name_margin: int = 80
    join_margin: int = 24
    join_lean: int = 0
    """Added to that margin where words do join, so that more terms come out whole."""
    dropout: float = 0.2
    fewest: int = 1
    """A feature that the corpus has less often gets no weights."""
    prune_words_below: float = 1.0
    prune_pairs_below: float = 1.0
    common_words: int = 20_000
    """So many have their features added up when the model opens, which makes them faster."""
    gate_shares: Shares | None = None
    """If set, words that are hardly ever in a name are not scored. It takes a very large corpus."""


class LabelledWords(NamedTuple):
    """A sentence without its whitespace."""

    words: Sequence[str]
    lanes: Sequence[int]
    joins: Sequence[int] = ()
    """For each word, 1 if a coarse cut joins it to the one before, -1 if not, or UNLABELLED."""


class Hints(NamedTuple):
    """What is known of words beforehand: see kernels/tag/name_features.pxd."""

    identities: Numbers
    values: Numbers
    of_corpus: Numbers | None = None
    """One for each word of the corpus, if not that of `values`."""
    of_pairs: Hinted = NO_HINTS


def check_label_count(count: int) -> None:
    if count > Layout.most_labels:
        raise HancutError(f"a model has at most {Layout.most_labels} entity labels, not {count}")


def lanes_of(count: int, names: Iterable[tuple[int, int, int]]) -> list[int]:
    """The lanes of `count` words, given each name's first word, the word after it, and label."""
    lanes = [Layout.outside] * count
    for first, stop, label in names:
        lane = Layout.first_label_lane + len(STATES) * label
        lanes[first:stop] = [lane + STATES.index(state) for state in word_states(stop - first)]
    return lanes


def find_features(
    alphabet: Alphabet, words: Words, bounds: Numbers, hints: Numbers
) -> tuple[Numbers, Numbers]:
    """The keys of each word and of each pair, with a row after each sentence for its end."""
    rows = len(words.ends) + len(bounds) - 1
    of_words = np.zeros((rows, Layout.word_features), np.uint32)
    of_pairs = np.zeros((rows, Layout.pair_features), np.uint32)
    hints = hints.astype(np.uint16)
    find_keys(alphabet, words.text, words.ends, bounds, hints, of_words, of_pairs)
    return of_words, of_pairs


def add_namer(
    model: Model,
    sentences: Sequence[LabelledWords],
    labels: Mapping[str, str | None],
    *,
    hints: Hints | None = None,
    seed: int = 0,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
    settings: NamerSettings = NamerSettings(),
) -> Model:
    """Return `model` with these labels learnt. Its coarse words stay, unless `joins` change them.

    `labels` maps each label to the one of `model` whose weights it starts from, or to None.
    """
    check_label_count(len(labels))
    start, (word_rows, pair_rows), common = _starting_point(model, list(labels.values()))
    hints, alphabet = hints or start, model.scorer.alphabet
    listed = list(chain.from_iterable(sentence.words for sentence in sentences))
    words, bounds = Words(listed), np.cumsum([0, *(len(s.words) for s in sentences)])
    identities, of_corpus = identify(alphabet, words)[0], hints.of_corpus
    if of_corpus is None:
        of_corpus = look_up(hints.identities, hints.values, identities)
    of_words, of_pairs = find_features(alphabet, words, bounds, of_corpus)
    by_word = Learning(of_words, word_rows, settings.fewest)
    by_pair = Learning(of_pairs, pair_rows, settings.fewest, hints.of_pairs)
    lanes = (chain(s.lanes, [UNLABELLED]) for s in sentences)
    joins = (chain(s.joins or [UNLABELLED] * len(s.words), [UNLABELLED]) for s in sentences)
    learner = NameLearner(
        by_word.features(settings.dropout),
        by_pair.features(settings.dropout),
        bounds + np.arange(len(bounds)),
        np.fromiter(chain.from_iterable(lanes), np.uint8),
        np.fromiter(chain.from_iterable(joins), np.int8),
        len(labels),
        seed,
    )
    learner.step, learner.join_margin = settings.step, settings.join_margin
    learner.join_lean = settings.join_lean
    learner.margin, learner.name_margin = settings.margin, settings.name_margin
    epochs = settings.epochs * (3 if len(sentences) < _SMALL_CORPUS else 1)
    random = np.random.default_rng(seed)
    for epoch in range(epochs):
        learner.learn(random.permutation(len(sentences)))
        progress("Learning entities", epoch + 1, epochs)

    is_named = (
        np.fromiter(chain.from_iterable(s.lanes for s in sentences), np.uint8) > Layout.outside
    )
    if common and tuple(labels) == model.labels:
        gates = np.asarray(NamerTables.read(model.tables).gates)
        gates, common = widened(gates, common, set(compress(listed, is_named)))
    else:
        common = common or _commonest(listed, identities, settings.common_words)
        gates = open_gates(len(common))
    if settings.gate_shares:
        numbers = look_up(
            identify(alphabet, Words(common))[0], np.arange(len(common)) + 1, identities
        )
        groups = np.where(numbers > 0, Layout.uses + numbers - 1, of_corpus % Layout.uses)
        gates = counted_gates(groups, is_named, len(common), settings.gate_shares)
    tables = NamerTables(
        *_word_tables(alphabet, hints, common),
        *_flat(by_word.finish(learner.clock, settings.prune_words_below)),
        *_flat(by_pair.finish(learner.clock, settings.prune_pairs_below)),
        memoryview("".join(f"{word}\n" for word in common).encode(errors="replace")),
        gates.data,
    )
    card = model.card
    card["labels"] = list(labels)
    card["coarse_words"] = model.has_coarse_words or any(s.joins for s in sentences)
    card["settings"] |= {f"namer {name}": value for name, value in asdict(settings).items()}
    return Model(container.pack(card, {**model.tables, **tables.packed()}))


def _starting_point(
    model: Model, sources: Sequence[str | None]
) -> tuple[Hints, list[Rows], list[str]]:
    """The hints, the rows of words and of pairs, and the common words that `model` has."""
    spans = Layout.word_span, Layout.pair_span
    if "namer.hints" not in model.tables:
        none = np.zeros(0, np.uint32)
        return Hints(none, none), [Rows.empty(span, len(sources)) for span in spans], []
    tables = NamerTables.read(model.tables)
    tables.open(model.scorer.alphabet, len(model.labels))  # Checks what is about to be read.
    identities, values, *arrays = map(np.asarray, tables[:-2])
    lanes = Layout.lanes(len(model.labels))
    numbers = [None if source is None else model.labels.index(source) for source in sources]
    rows = [
        Rows(keys, places, weights.reshape(-1, span, lanes)).relabelled(numbers)
        for (keys, places, weights), span in zip((arrays[:3], arrays[3:]), spans, strict=True)
    ]
    return Hints(identities, values), rows, common_words(model.tables)


def _commonest(words: Sequence[str], identities: Numbers, most: int) -> list[str]:
    """One spelling of each."""
    _, firsts, counts = np.unique(identities, return_index=True, return_counts=True)
    return [words[first] for first in firsts[np.argsort(-counts, kind="stable")[:most]]]


def _word_tables(
    alphabet: Alphabet, hints: Hints, common: list[str]
) -> tuple[memoryview, memoryview]:
    """Every word that has hints or is common. The common come first, to be found soonest."""
    first = identify(alphabet, Words(common))[0]
    first = first[np.sort(np.unique(first, return_index=True)[1])]
    rest = np.flatnonzero(~np.isin(hints.identities, first) & (hints.values > 0))
    rest = rest[np.argsort(hints.values[rest], kind="stable")]  # which compresses far better
    identities = np.append(first, hints.identities[rest])
    values = look_up(hints.identities, hints.values, identities)
    return identities.astype(np.uint32).data, values.astype(np.uint32).data


def _flat(rows: Rows) -> tuple[memoryview, memoryview, memoryview]:
    return rows.keys.astype(np.uint32).data, rows.numbers.data, rows.weights.ravel().data
