"""The inner loop of training for names and coarse words: an averaged perceptron with a margin.

A corpus is one row a word, with one more after each sentence, for the pair that its end makes.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.hashing cimport chance
from hancut.kernels.base.memory cimport prefetch, resize
from hancut.kernels.lexicon.alphabet cimport Alphabet
from hancut.kernels.tag.name_features cimport (
    JOIN, PAIR_SPAN, WORD_SPAN, Step, add_row, best_lanes, lanes_for, pair_keys, word_keys,
)
from hancut.kernels.tag.words cimport REACH, Word, describe, set_edge

cdef enum:
    LARGEST_WEIGHT = 127
    UNLABELLED = 0  # as a word's lane, or as its join


def find_keys(
    Alphabet alphabet, str joined, const int64_t[::1] ends, const int64_t[::1] bounds,
    const uint16_t[::1] hints, uint32_t[:, ::1] of_words, uint32_t[:, ::1] of_pairs,
):
    """Write every row's keys. Sentence i has the words numbered bounds[i]:bounds[i + 1]."""
    cdef Text text = text_of(joined)
    cdef Word[2] pair
    cdef Py_ssize_t sentence, i
    for sentence in range(len(bounds) - 1):
        set_edge(&pair[1])
        for i in range(bounds[sentence], bounds[sentence + 1] + 1):
            pair[0] = pair[1]
            if i < bounds[sentence + 1]:
                describe(alphabet, text, ends[i - 1] if i else 0, ends[i], &pair[1])
                pair[1].hints = hints[i]
                word_keys(&pair[1], &of_words[i + sentence, 0])
            else:
                set_edge(&pair[1])
            pair_keys(&pair[1], &of_pairs[i + sentence, 0])
        PyErr_CheckSignals()


@cython.final
cdef class Features:
    """One sort of feature: which rows of weights each row of the corpus has, and those weights.

    Their average so far is weights - lags / clock. A row's first feature is its most particular.
    """

    cdef const int32_t[:, ::1] numbers
    cdef int8_t[:, ::1] weights
    cdef float[:, ::1] lags
    cdef Py_ssize_t span, back  # how many words a row scores, and how many of them lie before it
    cdef double dropout
    cdef int32_t* kept

    def __cinit__(
        self, const int32_t[:, ::1] numbers, int8_t[:, ::1] weights, float[:, ::1] lags,
        bint of_pairs, double dropout,
    ):
        self.numbers, self.weights, self.lags, self.dropout = numbers, weights, lags, dropout
        self.span = <int>PAIR_SPAN if of_pairs else <int>WORD_SPAN
        self.back = self.span // 2

    def __dealloc__(self):
        free(self.kept)

    cdef int add(
        self, Py_ssize_t first, Py_ssize_t count, int16_t* totals, uint64_t* random
    ) except -1:
        """Hide some evidence, so that the rest learns to cope with words never seen."""
        cdef Py_ssize_t i, k, each = self.numbers.shape[1], width = self.weights.shape[1]
        cdef int32_t number
        resize(&self.kept, count * each * sizeof(int32_t))
        for i in range(count):
            for k in range(each):
                number = self.numbers[first + i, k]
                number *= not chance(random, self.dropout if k == 0 else self.dropout / 4)
                self.kept[i * each + k] = number
                prefetch(&self.weights[number, 0])
                prefetch(&self.weights[number, width - 1])
        for i in range(count):
            for k in range(each):
                add_row(
                    totals + (i - self.back) * (width // self.span),
                    &self.weights[self.kept[i * each + k], 0], width,
                )
        return 0

    cdef void move(self, Py_ssize_t word, Py_ssize_t count, int lane, int step, float clock) noexcept:
        """Change one lane of one word, in every row that scores it."""
        cdef Py_ssize_t i, k, at, each = self.numbers.shape[1]
        cdef Py_ssize_t lanes = self.weights.shape[1] // self.span
        cdef int32_t number
        for i in range(max(word + self.back + 1 - self.span, 0), min(word + self.back + 1, count)):
            at = (word + self.back - i) * lanes + lane
            if at == JOIN and self.span == PAIR_SPAN:  # A pair scores only the join within it.
                continue
            for k in range(each):
                number = self.kept[i * each + k]
                if number and -LARGEST_WEIGHT <= self.weights[number, at] + step <= LARGEST_WEIGHT:
                    self.weights[number, at] += step
                    self.lags[number, at] += step * clock


@cython.final
cdef class NameLearner:
    cdef public int margin, join_margin, join_lean, step
    cdef public int name_margin  # the margin of a word in a name; a wider one raises recall
    cdef readonly double clock
    cdef Features words, pairs
    cdef const int64_t[::1] bounds
    cdef const uint8_t[::1] gold
    cdef const int8_t[::1] joins
    cdef int labels
    cdef int16_t* totals
    cdef Step* steps
    cdef uint8_t* path
    cdef uint64_t random

    def __cinit__(
        self, Features words, Features pairs, const int64_t[::1] bounds, const uint8_t[::1] gold,
        const int8_t[::1] joins, int labels, uint64_t seed,
    ):
        """Sentence i is rows bounds[i]:bounds[i + 1]. `gold` has lanes, and `joins` 1, -1 or 0."""
        cdef Py_ssize_t i, longest = 0
        self.words, self.pairs, self.bounds, self.gold, self.joins = words, pairs, bounds, gold, joins
        self.labels, self.random, self.clock = labels, seed, 1
        for i in range(len(bounds) - 1):
            longest = max(longest, bounds[i + 1] - bounds[i])
        resize(&self.totals, (longest + 2 * REACH) * lanes_for(labels) * sizeof(int16_t))
        resize(&self.steps, longest * sizeof(Step))
        resize(&self.path, longest)

    def __dealloc__(self):
        free(self.totals)
        free(self.steps)
        free(self.path)

    def learn(self, const int64_t[::1] sentences):
        """Train on these sentences in order."""
        cdef Py_ssize_t i, first
        for i in range(len(sentences)):
            first = self.bounds[sentences[i]]
            self.learn_sentence(first, self.bounds[sentences[i] + 1] - first - 1)
            self.clock += 1
            PyErr_CheckSignals()

    cdef int learn_sentence(self, Py_ssize_t first, Py_ssize_t count) except -1:
        cdef Py_ssize_t i, margin, lanes = lanes_for(self.labels)
        cdef int16_t* totals = self.totals + REACH * lanes
        cdef const uint8_t* gold = &self.gold[first]
        cdef const int8_t* joins = &self.joins[first]
        memset(self.totals, 0, (count + 2 * REACH) * lanes * sizeof(int16_t))
        self.words.add(first, count, totals, &self.random)
        self.pairs.add(first, count + 1, totals, &self.random)
        for i in range(count):
            if gold[i] != UNLABELLED:
                totals[i * lanes + gold[i]] -= self.name_margin if gold[i] > 1 else self.margin
        best_lanes(totals, count, self.labels, self.steps, self.path)
        for i in range(count):
            if gold[i] != UNLABELLED and gold[i] != self.path[i]:
                self.move(i, count, gold[i], self.step)
                self.move(i, count, self.path[i], -self.step)
            margin = self.join_margin + self.join_lean * (joins[i] > 0)
            if joins[i] != UNLABELLED and joins[i] * totals[i * lanes + JOIN] < margin:
                self.move(i, count, JOIN, joins[i] * self.step)
        return 0

    cdef inline void move(self, Py_ssize_t word, Py_ssize_t count, int lane, int step) noexcept:
        self.words.move(word, count, lane, step, self.clock)
        self.pairs.move(word, count + 1, lane, step, self.clock)
