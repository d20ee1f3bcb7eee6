"""The inner loop of the tagger's training: an averaged perceptron with a margin."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.hashing cimport chance
from hancut.kernels.base.memory cimport resize
from hancut.kernels.lexicon.alphabet cimport Alphabet
from hancut.kernels.tag.tagger_features cimport (
    FEW, GENERAL_FEATURES, ONE, RARE, RARE_FEATURES, ROW_ROOM, best_of_all, best_of_few,
    feature_rows, mode_of, row_mask, score_all, score_few, tag_of,
)
from hancut.kernels.tag.words cimport NO_TAG, REACH, Word, describe, set_edge

cdef enum:
    LARGEST_WEIGHT = 127
    WORDS_BETWEEN_SIGNAL_CHECKS = 1 << 12


def identify_words(
    Alphabet alphabet, str joined, const int64_t[::1] ends, uint32_t[::1] identities,
    uint16_t[::1] scripts,
):
    """Write the identity and the script of each word of `joined`."""
    cdef Text text = text_of(joined)
    cdef Word word
    cdef Py_ssize_t i
    for i in range(len(ends)):
        describe(alphabet, text, ends[i - 1] if i else 0, ends[i], &word)
        identities[i], scripts[i] = word.identity, word.script
        if i % WORDS_BETWEEN_SIGNAL_CHECKS == 0:
            PyErr_CheckSignals()


@cython.final
cdef class TagLearner:
    """Updates `weights`. Their average so far is weights - lags / clock."""

    cdef public int margin, step
    cdef public double dropout
    cdef public double sharing  # how often an update reaches the general features too
    cdef readonly double clock
    cdef Alphabet alphabet
    cdef str corpus
    cdef const int64_t[::1] ends, bounds
    cdef const uint16_t[::1] gold
    cdef int tag_count
    cdef int8_t[::1] weights
    cdef float[::1] lags
    cdef Word* window
    cdef uint64_t random

    def __cinit__(
        self, Alphabet alphabet, str corpus, const int64_t[::1] ends, const int64_t[::1] bounds,
        const uint16_t[::1] gold, int tag_count, int8_t[::1] weights, float[::1] lags,
        uint64_t seed,
    ):
        """Sentence i has the words numbered bounds[i]:bounds[i + 1]. `gold` may hold NO_TAG."""
        cdef Py_ssize_t i, longest = 0
        self.alphabet, self.corpus, self.ends, self.bounds = alphabet, corpus, ends, bounds
        self.gold, self.tag_count, self.weights, self.lags = gold, tag_count, weights, lags
        self.random, self.clock = seed, 1
        for i in range(len(bounds) - 1):
            longest = max(longest, bounds[i + 1] - bounds[i])
        resize(&self.window, (longest + 2 * REACH) * sizeof(Word))

    def __dealloc__(self):
        free(self.window)

    def learn(self, const int64_t[::1] sentences, const uint32_t[::1] entries):
        """Train on these sentences in order. `entries` has one for each word of the corpus."""
        cdef Word* words = self.window + REACH
        cdef Py_ssize_t sentence, first, i
        for sentence in range(len(sentences)):
            first = self.bounds[sentences[sentence]]
            for i in range(self.load(first, self.bounds[sentences[sentence] + 1], entries)):
                if mode_of(words[i].entry) != ONE:
                    self.learn_word(&words[i], self.gold[first + i])
                if i % WORDS_BETWEEN_SIGNAL_CHECKS == 0:
                    PyErr_CheckSignals()

    cdef Py_ssize_t load(
        self, Py_ssize_t first, Py_ssize_t end, const uint32_t[::1] entries
    ) except -1:
        cdef Text text = text_of(self.corpus)
        cdef Word* word = self.window + REACH
        cdef Py_ssize_t i
        for i in range(first, end):
            describe(self.alphabet, text, self.ends[i - 1] if i else 0, self.ends[i], word)
            word.entry, word.tag = entries[i], tag_of(entries[i], 0)
            word += 1
        for i in range(REACH):
            set_edge(self.window + i)
            set_edge(word + i)
        return end - first

    cdef int drop_some(self, uint32_t* rows, int count) noexcept:
        """Hide some evidence, so that the rest learns to do without it."""
        cdef int i, kept = 0
        for i in range(count):
            rows[kept] = rows[i]
            kept += not chance(&self.random, self.dropout)
        return kept

    cdef void learn_word(self, Word* word, int gold) noexcept:
        """Tag the word as tagging would, and update unless `gold` leads by the margin."""
        cdef uint32_t[RARE_FEATURES] rows
        cdef int16_t[ROW_ROOM] scores
        cdef int32_t[3] ranks
        cdef int place, frozen = 0, rival = gold
        cdef bint allowed = False
        cdef int count = feature_rows(word, row_mask(self.weights.shape[0]), rows)
        if chance(&self.random, self.sharing):
            count = self.drop_some(rows, count)
        else:
            frozen = count if mode_of(word.entry) == RARE else GENERAL_FEATURES
        if mode_of(word.entry) == FEW:
            score_few(&self.weights[0], rows, count, word.entry, ranks)
            word.tag = best_of_few(ranks)
            for place in range(3):
                if ranks[place] & NO_TAG == gold:
                    ranks[place] -= self.margin * ROW_ROOM
                    allowed = True
            if allowed:
                rival = best_of_few(ranks)
        else:
            score_all(&self.weights[0], rows, count, self.tag_count, scores)
            word.tag = best_of_all(scores, self.tag_count)
            if gold != NO_TAG:
                scores[gold] -= self.margin
                rival = best_of_all(scores, self.tag_count)
        if rival != gold:
            for place in range(frozen, count):
                self.move(rows[place] + gold, self.step)
                self.move(rows[place] + rival, -self.step)
        self.clock += 1

    cdef inline void move(self, uint32_t index, int step) noexcept:
        if -LARGEST_WEIGHT <= self.weights[index] + step <= LARGEST_WEIGHT:
            self.weights[index] += step
            self.lags[index] += step * self.clock
