"""Learns each character's four scores from its neighbours and the lexicons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError
from hancut.kernels.cut.scorer import Layout, Scorer
from hancut.kernels.learn.perceptron import Learner, count_occurrences
from hancut.kernels.lexicon.lexicon import Layout as Nodes
from hancut.kernels.lexicon.lexicon import Lexicon
from hancut.model import Model
from hancut.model.vocabulary import kinds_of, nodes_of
from hancut.training import kinds
from hancut.training.packing import Numbers
from hancut.training.strings import Strings
from hancut.training.symbols import Symbols, Tables, count_characters
from hancut.training.text import LabelledText
from hancut.wordlist import WordList

_FOLDS = 10
FEWEST_FOR_A_STANDARD = 3000  # words
_LARGEST_TRANSITION = (1 << 16) - 1
_MOST_STRINGS = 1 << 23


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
    prune_below: float = 5.0
    """A string that is no word is kept only if one of its weights is at least this large."""
    hold_out_words: bool = True

    @classmethod
    def for_fine_tuning(cls, words: int) -> "Settings":
        """A few corrections change only their own strings; a corpus may change the standard."""
        if words < FEWEST_FOR_A_STANDARD:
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
        inherited = strings.add_model(base.tables) if base else None
        strings.add_pairs(corpus.text, corpus.bounds)
        words = strings.add_words(
            corpus, corpus.marked & np.repeat(corpus.is_real, corpus.word_counts)
        )
        lexicon_bands = kinds.add_lexicons(strings, lexicons)
        if len(strings) > _MOST_STRINGS:
            raise HancutError(f"the corpus and lexicons hold over {_MOST_STRINGS:,} strings")

        self._kinds = np.zeros(len(strings), np.uint8)
        self._rows = np.zeros((Layout.symbol_rows + len(symbols), Layout.lanes), np.int16)
        self._overflow: Numbers | None = None
        self._base_weights = np.zeros((len(strings), Nodes.own_weights), np.int8)
        transitions = np.array(base.tables["transitions"]) if base else np.zeros(20, np.int32)
        if base and inherited:
            self._inherit(base, *inherited)

        trie = self._trie = strings.pack(np.ones(len(strings), bool))
        trie.fill(self._kinds, self._base_weights)
        lexicon = Lexicon(symbols.alphabet, *trie.tables().values())
        numbers = trie.by_node(np.arange(len(strings), dtype=np.uint32))
        sentence_folds = (corpus.bounds[:-1] * _FOLDS // len(corpus.text)).astype(np.uint8)
        counted_in = np.where(corpus.is_real, sentence_folds, np.uint8(_FOLDS))
        in_text = np.zeros((_FOLDS + 1, len(strings)), np.int32)
        count_occurrences(lexicon, numbers, corpus.text, corpus.bounds, counted_in, in_text)
        word_folds = np.repeat(sentence_folds, corpus.word_counts)
        fold_kinds = self._find_kinds(words, word_folds, in_text[:_FOLDS], lexicon_bands)
        self._kinds = fold_kinds[_FOLDS]

        self._row_lags = np.zeros(self._rows.shape, np.float32)
        self._own_lags = np.zeros(self._base_weights.shape, np.float32)
        overflow = None if self._overflow is None else trie.overflow(self._overflow)
        self._learner = Learner(
            Scorer(lexicon, transitions, self._rows.ravel(), False, overflow),
            numbers,
            self._row_lags,
            self._own_lags,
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

    def _inherit(self, base: Model, numbers: Numbers, places: Numbers) -> None:
        nodes = nodes_of(base.tables)[places]
        self._kinds[numbers], self._base_weights[numbers] = kinds_of(nodes), nodes["weights"]
        self._rows.ravel()[: len(base.tables["weights"])] = base.tables["weights"]
        if "overflow" in base.tables:
            overflow = np.asarray(base.tables["overflow"]).reshape(-1, Layout.overflow_lanes)
            self._overflow = np.zeros((len(self._strings), Layout.overflow_lanes), np.int16)
            self._overflow[numbers] = overflow[places]

    def _find_kinds(
        self, words: Numbers, word_folds: Numbers, in_text: Numbers, lexicon_bands: Numbers
    ) -> NDArray[np.uint8]:
        """Each string's kind as seen from each fold, and in a last row its final kind.

        A tenth of the corpus sees only the other tenths' words. If it saw its own, the model would
        learn that every word is a known one.
        """
        size = len(self._strings)
        base_bands, base_lexicon_bands = kinds.separate(self._kinds)
        lexicon_bands = np.maximum(lexicon_bands, base_lexicon_bands)
        as_word = np.bincount(words, minlength=size)
        seen = np.flatnonzero(as_word)
        as_word, occurrences = as_word[seen], in_text[:, seen].sum(axis=0)
        found = np.empty((_FOLDS + 1, size), np.uint8)
        for fold in range(_FOLDS + 1):
            hidden = fold < _FOLDS and self.settings.hold_out_words
            held_out = np.bincount(words[word_folds == fold], minlength=size)[seen] if hidden else 0
            held_out_text = in_text[fold, seen] if hidden else 0
            new = kinds.corpus_bands(as_word - held_out, occurrences - held_out_text)
            bands = base_bands.copy()
            # A few corrections say less about a known word than its base's whole corpus did.
            is_settled = (bands[seen] > 0) & (not self.settings.hold_out_words)
            bands[seen] = np.where(is_settled, bands[seen], np.maximum(new, bands[seen]))
            found[fold] = kinds.combine(bands, lexicon_bands)
        found[:, : len(self._strings.symbols)] = 0
        return found

    def epochs(self) -> Iterator[int]:
        """Train, yielding each epoch's number as it ends."""
        random = np.random.default_rng(self._seed)
        for epoch in range(1, self.settings.epochs + 1):
            self._learner.learn(random.permutation(self._sentences))
            yield epoch

    def tables(self) -> Tables:
        """The averaged weights so far, pruned and rounded."""
        clock = np.float32(self._learner.clock)
        own = self._own_lags / -clock
        own[self._trie.strings] += self._trie.nodes["weights"][self._trie.places]
        is_kept = (np.abs(own) >= self.settings.prune_below).any(axis=1)
        is_kept |= self._base_weights.any(axis=1)
        if self._overflow is not None:
            is_kept |= self._overflow.any(axis=1)
        trie = self._strings.pack(is_kept | (self._kinds > 0))
        trie.fill(self._kinds, np.rint(own).astype(np.int8))
        rows = np.rint(self._rows - self._row_lags / clock).astype(np.int16)
        transitions = np.rint(self._learner.average_transitions()).astype(np.int32)
        transitions = transitions.clip(-_LARGEST_TRANSITION, _LARGEST_TRANSITION)
        tables = self._strings.tables(trie)
        if self._overflow is not None:
            tables["overflow"] = trie.overflow(self._overflow).data
        return tables | {"weights": rows.ravel().data, "transitions": transitions.data}
