"""The inner loop of the averaged structured perceptron (Collins 2002)."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hancut.kernels.lexicon.alphabet cimport UNKNOWN_HAN
from hancut.kernels.base.characters cimport HAN, Text, slice_of, text_of
from hancut.kernels.cut.constraints cimport mark_gaps
from hancut.kernels.cut.features cimport (
    KIND_MASK, LARGEST_WEIGHT, LOCAL_FEATURES, MOST_MATCH_FEATURES, SYMBOL_ROWS, ZERO_ROWS,
    Feature, Scorer, local_features, match_features,
)
from hancut.kernels.base.lattice cimport FREE, START, Lattice


@cython.final
cdef class Learner:
    """Updates `weights`, the array that `scorer` reads, and keeps what their average needs."""

    cdef public int margin
    cdef public int shared_step, symbol_step, string_step  # by how general a row's feature is
    cdef public double string_dropout, symbol_dropout
    cdef readonly double clock
    cdef Scorer scorer
    cdef Lattice lattice
    cdef str corpus
    cdef const int64_t[::1] bounds
    cdef const uint8_t[::1] gold_gaps
    cdef const uint8_t[::1] folds
    cdef const uint8_t[:, ::1] fold_kinds
    cdef int16_t[::1] weights
    cdef float[::1] lags
    cdef double[5][4] transition_lags
    cdef uint8_t[::1] gold, rule_gaps
    cdef uint32_t first_string_row
    cdef uint64_t random

    def __cinit__(
        self, Scorer scorer, int16_t[::1] weights, float[::1] lags, str corpus,
        const int64_t[::1] bounds, const uint8_t[::1] gold_gaps, const uint8_t[::1] folds,
        const uint8_t[:, ::1] fold_kinds, uint64_t seed,
    ):
        """Sentence i is corpus[bounds[i]:bounds[i + 1]] and sees the kinds fold_kinds[folds[i]].

        The average of the weights so far is weights - lags / clock.
        """
        cdef Py_ssize_t i, longest = 0
        self.scorer, self.weights, self.lags, self.corpus = scorer, weights, lags, corpus
        self.bounds, self.gold_gaps = bounds, gold_gaps
        self.folds, self.fold_kinds = folds, fold_kinds
        self.first_string_row = SYMBOL_ROWS + 5 * scorer.alphabet.size
        self.lattice, self.random, self.clock = Lattice(), seed, 1
        for i in range(len(bounds) - 1):
            longest = max(longest, bounds[i + 1] - bounds[i])
        self.gold, self.rule_gaps = bytearray(longest + 1), bytearray(longest + 1)

    def average_transitions(self):
        return [
            self.scorer.transitions.to[before][state]
            - self.transition_lags[before][state] / self.clock
            for before in range(5)
            for state in range(4)
        ]

    def learn(self, const int64_t[::1] sentences):
        """Train on these sentences in order, and return how many characters were mislabelled."""
        cdef Py_ssize_t i, mistakes = 0
        for i in range(len(sentences)):
            self.load(sentences[i])
            self.drop_features()
            self.scorer.add_up(self.lattice)
            self.decode_both(sentences[i])
            mistakes += self.update()
            self.clock += 1
            PyErr_CheckSignals()
        return mistakes

    cdef int load(self, Py_ssize_t sentence) except -1:
        cdef Lattice lattice = self.lattice
        cdef const uint8_t* kinds = &self.fold_kinds[self.folds[sentence], 0]
        cdef Py_ssize_t i
        cdef Text text = slice_of(
            text_of(self.corpus), self.bounds[sentence], self.bounds[sentence + 1]
        )
        self.scorer.alphabet.load(lattice, text, 0, text.length)
        mark_gaps(lattice)
        self.scorer.match(lattice)
        for i in range(lattice.length):
            lattice.pair_entries[i] &= ~KIND_MASK
            lattice.pair_entries[i] |= kinds[lattice.pair_nodes[i]]
        for i in range(lattice.match_count):
            lattice.matches[i].entry &= ~KIND_MASK
            lattice.matches[i].entry |= kinds[lattice.matches[i].node]
        return 0

    cdef inline bint chance(self, double probability) noexcept:
        self.random = self.random * 6364136223846793005ULL + 1442695040888963407ULL
        return <double><int64_t>(self.random >> 32) < probability * 4294967296.0

    cdef inline uint32_t thinned(self, uint32_t entry) noexcept:
        return entry & (KIND_MASK | <uint32_t>(self.chance(self.string_dropout) - 1))

    cdef void drop_features(self) noexcept:
        """Hide some evidence, so that the rest learns to cope with words never seen."""
        cdef Lattice lattice = self.lattice
        cdef Py_ssize_t i
        for i in range(lattice.length):
            lattice.pair_entries[i] = self.thinned(lattice.pair_entries[i])
            if self.chance(self.symbol_dropout) and lattice.classes[i] == HAN:
                lattice.symbols[i] = UNKNOWN_HAN
        for i in range(lattice.match_count):
            lattice.matches[i].entry = self.thinned(lattice.matches[i].entry)

    cdef void decode_both(self, Py_ssize_t sentence) noexcept:
        """Put the best path that fits the labels in `gold`, and its best rival on the lattice."""
        cdef Lattice lattice = self.lattice
        cdef const uint8_t* labels = &self.gold_gaps[self.bounds[sentence]]
        cdef Py_ssize_t i
        cdef uint8_t rule
        for i in range(lattice.length):
            rule = lattice.gaps[i]
            if labels[i] != FREE:
                lattice.gaps[i] = labels[i]
                # No weight can overrule a rule, so a label that does is not a mistake to learn from.
                rule = rule if rule == FREE else labels[i]
            self.rule_gaps[i] = rule
        lattice.viterbi(&self.scorer.transitions, START)
        memcpy(&self.gold[0], lattice.states, lattice.length)
        for i in range(lattice.length):
            if labels[i] != FREE and (i + 1 == lattice.length or labels[i + 1] != FREE):
                lattice.scores[i].of[self.gold[i]] -= self.margin
        memcpy(lattice.gaps, &self.rule_gaps[0], lattice.length)
        lattice.viterbi(&self.scorer.transitions, START)

    cdef inline void shift(self, Py_ssize_t index, int step) noexcept:
        if -LARGEST_WEIGHT <= self.weights[index] + step <= LARGEST_WEIGHT:
            self.weights[index] += step
            self.lags[index] += self.clock * step

    cdef inline void correct(self, uint32_t row, Py_ssize_t position) noexcept:
        cdef int step = self.string_step
        if row < self.first_string_row:
            step = self.shared_step if row < SYMBOL_ROWS else self.symbol_step
        if row >= ZERO_ROWS:
            self.shift(4 * <Py_ssize_t>row + self.gold[position], step)
            self.shift(4 * <Py_ssize_t>row + self.lattice.states[position], -step)

    cdef inline void shift_transition(self, const uint8_t* path, Py_ssize_t i, int step) noexcept:
        cdef int before = path[i - 1] if i else START
        self.scorer.transitions.to[before][path[i]] += step
        self.transition_lags[before][path[i]] += self.clock * step

    cdef Py_ssize_t update(self) noexcept:
        cdef Lattice lattice = self.lattice
        cdef const uint8_t* gold = &self.gold[0]
        cdef const uint8_t* rival = lattice.states
        cdef size_t[LOCAL_FEATURES] rows
        cdef Feature[MOST_MATCH_FEATURES] features
        cdef Py_ssize_t i, position, mistakes = 0
        cdef int k
        for i in range(lattice.length):
            if gold[i] != rival[i]:
                mistakes += 1
                local_features(lattice.symbols, lattice.shapes, lattice.pair_entries, i, rows)
                for k in range(LOCAL_FEATURES):
                    self.correct(rows[k], i)
            if gold[i] != rival[i] or i and gold[i - 1] != rival[i - 1]:
                self.shift_transition(gold, i, self.shared_step)
                self.shift_transition(rival, i, -self.shared_step)
        for i in range(lattice.match_count if mistakes else 0):
            for k in range(match_features(lattice.matches[i], features)):
                position = features[k].position
                if 0 <= position < lattice.length and gold[position] != rival[position]:
                    self.correct(features[k].row, position)
        return mistakes


def count_occurrences(
    Scorer scorer, str corpus, const int64_t[::1] bounds, const uint8_t[::1] folds,
    int32_t[:, ::1] counts,
):
    """Count each string of the trie, word or not, in counts[fold of the sentence, node]."""
    cdef Lattice lattice = Lattice()
    cdef Py_ssize_t sentence, i
    cdef int32_t* row
    cdef Text text
    for sentence in range(len(folds)):
        text = slice_of(text_of(corpus), bounds[sentence], bounds[sentence + 1])
        row = &counts[folds[sentence], 0]
        scorer.alphabet.load(lattice, text, 0, text.length)
        scorer.match(lattice)
        for i in range(-1, lattice.length):
            row[lattice.pair_nodes[i]] += 1
        for i in range(lattice.match_count):
            row[lattice.matches[i].node] += 1
        PyErr_CheckSignals()
