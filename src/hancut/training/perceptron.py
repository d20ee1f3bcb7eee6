"""Learns each character's four scores from its neighbours and the lexicons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError
from hancut.kernels.cut.features import Layout, Scorer
from hancut.kernels.learn.perceptron import Learner, count_occurrences
from hancut.model import Model
from hancut.model.vocabulary import KIND_MASK
from hancut.training import kinds
from hancut.training.packing import Numbers
from hancut.training.strings import Strings
from hancut.training.symbols import Symbols, Tables, count_characters
from hancut.training.text import LabelledText
from hancut.wordlist import WordList

_FOLDS = 10
_FEWEST_FOR_A_STANDARD = 3000  # words
_STRING_WEIGHTS = 16  # four rows of four states
_LARGEST_TRANSITION = (1 << 16) - 1
_MOST_STRINGS = 1 << (31 - Layout.kind_bits)


@dataclass(frozen=True)
class Settings:
    """Steps and the margin are in the points of the finished model."""

    epochs: int = 15
    margin: int = 48
    shared_step: int = 1
    symbol_step: int = 1
    string_step: int = 2
    string_dropout: float = 0.15
    symbol_dropout: float = 0.05
    prune_below: float = 3.0
    """A string keeps its own weights only if one of them is at least this large."""
    hold_out_words: bool = True

    @classmethod
    def for_fine_tuning(cls, words: int) -> "Settings":
        """A few corrections change only their own strings; a corpus may change the standard."""
        if words < _FEWEST_FOR_A_STANDARD:
            return cls(
                epochs=100,
                margin=24,
                shared_step=0,
                symbol_step=0,
                string_step=8,
                string_dropout=0,
                symbol_dropout=0,
                prune_below=0.5,
                hold_out_words=False,
            )
        return cls(margin=96, shared_step=2, symbol_step=4, string_step=8, prune_below=0.5)

    @property
    def points_per_nat(self) -> float:
        """About what calibration finds, for when no sentences are held out."""
        return 1.5 * self.margin

    @property
    def user_word_bonus(self) -> int:
        return 5 * self.margin // 2


class Perceptron:
    """The weights under training, starting from zero or from a `base` model."""

    def __init__(
        self,
        corpus: LabelledText,
        lexicons: Sequence[WordList],
        settings: Settings,
        seed: int,
        folds: Mapping[str, str] | None = None,
        base: Model | None = None,
    ) -> None:
        self.settings, self._seed, self._sentences = settings, seed, len(corpus.word_counts)
        listed = "".join("".join(lexicon.words) for lexicon in lexicons)
        counts = dict.fromkeys(count_characters(listed), 0) | count_characters(corpus.text)
        symbols = Symbols(counts, folds, base.tables if base else None)
        strings = self._strings = Strings(symbols)
        inherited = strings.add_model(base.tables) if base else (np.zeros(0, int),) * 2
        strings.add_pairs(corpus.text, corpus.bounds)
        words = strings.add_words(corpus, corpus.marked)
        lexicon_bands = kinds.add_lexicons(strings, lexicons)
        if len(strings) > _MOST_STRINGS:
            raise HancutError(f"the corpus and lexicons hold over {_MOST_STRINGS:,} strings")
        base_entries = np.zeros(len(strings), np.uint32)
        base_entries[inherited[0]] = inherited[1]

        nodes, pilots, places = strings.pack(np.ones(len(strings), np.uint32))
        self._first_string = -(-(Layout.symbol_rows + 5 * len(symbols)) // 4)
        transitions = np.array(base.tables["transitions"]) if base else np.zeros(20, np.int32)
        sentence_folds = (corpus.bounds[:-1] * _FOLDS // len(corpus.text)).astype(np.uint8)
        in_text = np.zeros((_FOLDS, len(nodes)), np.int32)
        blank = np.zeros(self._first_string * _STRING_WEIGHTS, np.int16)
        scorer = Scorer(symbols.alphabet, nodes.view(np.uint32), pilots, blank, transitions)
        count_occurrences(scorer, corpus.text, corpus.bounds, sentence_folds, in_text)
        in_text = in_text[:, places]
        in_text[:, : len(symbols)] = 0

        word_folds = np.repeat(sentence_folds, corpus.word_counts)
        fold_kinds = np.zeros((_FOLDS, len(nodes)), np.uint8)
        *fold_kinds[:, places], self._kinds = self._find_kinds(
            words, word_folds, in_text, lexicon_bands, base_entries
        )

        # Common strings first, so that their weights share the cache.
        occurrences = in_text.sum(axis=0)
        base_rows = base_entries >> Layout.kind_bits
        weighted = np.flatnonzero((occurrences > 0) | (base_rows > 0))
        self._weighted = weighted[np.lexsort((-occurrences[weighted], base_rows[weighted]))]
        nodes["entry"][places] = self._entries(self._weighted)
        self._weights = np.zeros((self._first_string + len(weighted), _STRING_WEIGHTS), np.int16)
        if base:
            self._inherit(base, base_rows[self._weighted])
        self._lags = np.zeros(self._weights.shape, np.float32)
        self._learner = Learner(
            Scorer(
                symbols.alphabet, nodes.view(np.uint32), pilots, self._weights.ravel(), transitions
            ),
            self._weights.ravel(),
            self._lags.ravel(),
            corpus.text,
            corpus.bounds,
            corpus.gaps(),
            sentence_folds,
            fold_kinds,
            seed,
        )
        for name, value in vars(settings).items():
            if hasattr(self._learner, name):
                setattr(self._learner, name, value)

    def _find_kinds(
        self,
        words: Numbers,
        word_folds: Numbers,
        in_text: Numbers,
        lexicon_bands: Numbers,
        base_entries: Numbers,
    ) -> list[NDArray[np.uint8]]:
        """Each string's kind as seen from each fold, and then its final kind.

        A tenth of the corpus sees only the other tenths' words. If it saw its own, the model would
        learn that every word is a known one.
        """
        size = len(self._strings)
        lengths = self._strings.lengths()
        base_bands, base_lexicon_bands = kinds.separate((base_entries & KIND_MASK).astype(np.uint8))
        lexicon_bands = np.maximum(lexicon_bands, base_lexicon_bands)
        seen = np.unique(words)
        as_word, occurrences = np.bincount(words, minlength=size)[seen], in_text.sum(axis=0)[seen]
        found = []
        for fold in range(_FOLDS + 1):
            hidden = fold < _FOLDS and self.settings.hold_out_words
            held_out = np.bincount(words[word_folds == fold], minlength=size)[seen] if hidden else 0
            held_out_text = in_text[fold, seen] if hidden else 0
            new = kinds.corpus_bands(as_word - held_out, occurrences - held_out_text)
            bands = base_bands.copy()
            bands[seen] = np.maximum(new, bands[seen])
            found.append(kinds.combine(lengths, bands, lexicon_bands))
        return found

    def _entries(self, weighted: Numbers) -> NDArray[np.uint32]:
        entries = self._kinds.astype(np.uint32)
        rows = self._first_string + np.arange(len(weighted), dtype=np.uint32)
        entries[weighted] |= rows << Layout.kind_bits
        return entries

    def _inherit(self, base: Model, base_rows: Numbers) -> None:
        weights = np.asarray(base.tables["weights"])
        dense = 4 * (Layout.symbol_rows + 5 * base.scorer.alphabet.size)
        self._weights.ravel()[:dense] = weights[:dense]
        whole_rows = weights[: len(weights) - len(weights) % _STRING_WEIGHTS]
        self._weights[self._first_string :] = whole_rows.reshape(-1, _STRING_WEIGHTS)[base_rows]

    def epochs(self) -> Iterator[int]:
        """Train, yielding each epoch's number as it ends."""
        random = np.random.default_rng(self._seed)
        for epoch in range(1, self.settings.epochs + 1):
            self._learner.learn(random.permutation(self._sentences))
            yield epoch

    def tables(self) -> Tables:
        """The averaged weights so far, pruned and rounded."""
        average = self._weights - self._lags / np.float32(self._learner.clock)
        kept = np.abs(average).max(axis=1) >= self.settings.prune_below
        kept[: self._first_string] = True
        limit = Layout.largest_weight
        weights = np.rint(average[kept]).clip(-limit, limit).astype(np.int16)
        transitions = np.rint(self._learner.average_transitions()).astype(np.int32)
        transitions = transitions.clip(-_LARGEST_TRANSITION, _LARGEST_TRANSITION)
        entries = self._entries(self._weighted[kept[self._first_string :]])
        return self._strings.tables(entries) | {
            "weights": weights.ravel().data,
            "transitions": transitions.data,
        }
