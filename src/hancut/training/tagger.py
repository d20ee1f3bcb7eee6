"""Teaches a model that cuts to tag its words too."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError
from hancut.kernels.learn.tagger_learner import TagLearner
from hancut.kernels.tag.tagger import Layout
from hancut.model import Model, container
from hancut.model.tagger import TaggerTables
from hancut.sentence import Sentence
from hancut.training.perceptron import FEWEST_FOR_A_STANDARD
from hancut.training.tagger_entries import tags_of
from hancut.training.tagger_vocabulary import (
    NO_WORDS,
    Listing,
    Vocabulary,
    as_hints,
    identify,
    list_lexicon,
)
from hancut.training.text import Words
from hancut.wordlist import WordList

_BLANK_TAG = "x"
_ROWS_A_WORD = 8
_FEWEST_ROWS = 1 << 17
_SMALL_CORPUS = 20_000  # tagged words
_MOST_CORRECTIONS = 100
_EPOCHS_OF_CORRECTIONS = 200  # Their own few weights must outgrow all the shared ones.
_FEWEST_TAGS_OF_A_SET = 5


@dataclass(frozen=True)
class TaggerSettings:
    epochs: int = 8
    """A small corpus gets three times as many."""
    step: int = 2
    margin: int = 30
    dropout: float = 0.1
    word_dropout: float = 1.0
    """A word that occurs n times is shown as unknown with a chance of this over n + 2."""
    rare_below: int = 3
    """A word seen fewer times may take any tag."""
    least_share: float = 0.025
    """A commoner word may take only the tags that it had more often than this."""
    prune_below: float = 1.5
    most_rows: int = 1 << 20
    """A power of two. Fewer tag faster, as they stay in the cache, and a little less well."""


def add_tagger(
    model: Model,
    sentences: Sequence[Sentence],
    *,
    lexicons: Sequence[WordList] = (),
    base: Model | None = None,
    seed: int = 0,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
    settings: TaggerSettings = TaggerSettings(),
) -> Model:
    """Return `model` with a tagger learnt from the tagged words of `sentences`.

    The tagger of `base`, whose symbols `model` must have kept, is the starting point. A corpus in
    another tag set gets a new tagger, to which that of `base` is a lexicon.
    """
    words, labels, bounds = _flatten(sentences)
    alphabet = model.scorer.alphabet
    counts = Counter(filter(None, labels))
    if not counts:
        raise HancutError("the corpus has no tags to learn: write word/tag, or leave out --pos")
    hinted = [list_lexicon(alphabet, lexicon) for lexicon in lexicons]
    start, tags = None, []
    if base is not None and base.tags and base.joint is None:
        TaggerTables.read(base.tables).open(len(base.tags))  # Checks what is about to be read.
        if _is_another_tag_set(counts, len(labels), base.tags):
            hinted.insert(0, _list_as_hints(base))
        else:
            start, tags = TaggerTables.read(base.tables), list(base.tags)
    tags += [tag for tag, _ in counts.most_common() if tag not in tags]
    _check_size(tags)
    numbers = {tag: number for number, tag in enumerate(tags)} | {"": Layout.no_tag}
    gold = np.fromiter(map(numbers.__getitem__, labels), np.uint16, len(labels))

    inherited = _listing(start) if start else NO_WORDS
    thresholds = settings.rare_below, settings.least_share
    vocabulary = Vocabulary(*identify(alphabet, words), gold, inherited, hinted, *thresholds)
    if start:
        fallbacks = np.asarray(start.fallbacks)
    else:
        fallbacks = vocabulary.fallbacks(_choose_blank_tag(tags, vocabulary))

    weights = _starting_weights(len(gold), settings.most_rows, start)
    lags = np.zeros(len(weights), np.float32)
    learner = TagLearner(
        alphabet, words.text, words.ends, bounds, gold, len(tags), weights, lags, seed
    )
    learner.margin, learner.step, learner.dropout = settings.margin, settings.step, settings.dropout
    # A few corrections should change how their own words are tagged, and little else.
    learner.sharing = counts.total() / _SMALL_CORPUS if start else 1
    views = [vocabulary.held_out_entries(fallbacks)]
    if start:  # They must also come out right with the entries that they will really have.
        views.append(vocabulary.entries(fallbacks)[vocabulary.numbers])
    unknown, occurrences = vocabulary.as_unknown(fallbacks)
    chances = settings.word_dropout / (occurrences + 2)
    epochs = settings.epochs * (3 if counts.total() < _SMALL_CORPUS else 1)
    if start and counts.total() < FEWEST_FOR_A_STANDARD:
        epochs = _EPOCHS_OF_CORRECTIONS
    random = np.random.default_rng(seed)
    for epoch in range(epochs):
        for entries in views:
            hidden = random.random(len(entries), np.float32) < chances
            learner.learn(random.permutation(len(bounds) - 1), np.where(hidden, unknown, entries))
        progress("Learning tags", epoch + 1, epochs)
    average = weights - lags / np.float32(learner.clock)
    average[np.abs(average) < settings.prune_below] = 0

    listing = vocabulary.listing(fallbacks)
    rounded = np.rint(average).clip(-127, 127).astype(np.int8).data
    tables = TaggerTables(listing.identities.data, listing.entries.data, fallbacks.data, rounded)
    card = model.card
    card["tags"] = tags
    card["settings"] |= {f"tagger {name}": value for name, value in asdict(settings).items()}
    return Model(container.pack(card, {**model.tables, **tables.packed()}))


def _flatten(sentences: Sequence[Sentence]) -> tuple[Words, list[str], NDArray[np.int64]]:
    """The words of the tagged sentences, each one's tag or "", and the sentences' bounds."""
    words: list[str] = []
    labels: list[str] = []
    bounds = [0]
    for sentence in sentences:
        if sentence.tags:
            words += sentence.words
            labels += sentence.tags
            for index in sentence.unmarked:
                labels[bounds[-1] + index] = ""
            bounds.append(len(words))
    return Words(words), labels, np.array(bounds, np.int64)


def _is_another_tag_set(counts: Counter[str], words: int, earlier: Sequence[str]) -> bool:
    """False for a few corrections, and for names that are marked with a few tags of their own."""
    new = [counts[tag] for tag in counts.keys() - earlier]
    return len(new) >= _FEWEST_TAGS_OF_A_SET and sum(new) > max(words / 2, _MOST_CORRECTIONS)


def _check_size(tags: Sequence[str]) -> None:
    if len(tags) > Layout.most_tags:
        raise HancutError(f"a model has at most {Layout.most_tags:,} tags, not {len(tags):,}")


def _choose_blank_tag(tags: list[str], vocabulary: Vocabulary) -> int:
    """The tag of whitespace and unknown signs. It joins `tags` if none of them will do."""
    punctuation = vocabulary.usual_tag(Layout.sign)
    if _BLANK_TAG not in tags:
        if punctuation is not None:
            return punctuation
        tags.append(_BLANK_TAG)
        _check_size(tags)
    return tags.index(_BLANK_TAG)


def _listing(tables: TaggerTables) -> Listing:
    return Listing(np.asarray(tables.identities), np.asarray(tables.entries))


def _list_as_hints(base: Model) -> Listing:
    identities, entries = _listing(TaggerTables.read(base.tables))
    tags = tags_of(entries, 0)
    seen = tags < len(base.tags)
    return as_hints(identities[seen], [base.tags[tag] for tag in tags[seen].tolist()])


def _starting_weights(words: int, most_rows: int, start: TaggerTables | None) -> NDArray[np.int8]:
    rows = min(max(1 << (words * _ROWS_A_WORD).bit_length(), _FEWEST_ROWS), most_rows)
    if start is None:
        return np.zeros(rows + Layout.row_room, np.int8)
    weights = np.frombuffer(start.weights, np.int8)
    # A row is the low bits of a hash, so a table that is repeated scores as it did.
    body, room = np.split(weights, [-Layout.row_room])
    return np.concatenate([np.tile(body, max(rows // len(body), 1)), room])
