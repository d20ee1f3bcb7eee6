"""Scores each word's place in names and coarse words. name_features.pxd says by what."""

cimport cython
from libc.string cimport memset

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.memory cimport prefetch
from hancut.kernels.lexicon.index cimport Slot, find, first_slot, value_of
from hancut.kernels.tag.name_features cimport (
    FIRST_LABEL_LANE, JOIN, MOST_LABELS, OUTSIDE, PAIR_FEATURES, PAIR_SPAN, WORD_FEATURES,
    WORD_SPAN, add_row, lanes_for, pair_keys, word_keys,
)
from hancut.kernels.tag.words cimport BLOCK, REACH, describe

from hancut.errors import ModelError
from hancut.kernels.base.pages import large_memory

cdef enum:
    HINT_BITS = 16
    MOST_COMMON_WORDS = (1 << 32 - HINT_BITS) - 1
    CACHE_LINE = 64


class Layout:
    """The constants that training needs."""

    join, outside, first_label_lane, most_labels = JOIN, OUTSIDE, FIRST_LABEL_LANE, MOST_LABELS
    word_features, pair_features = WORD_FEATURES, PAIR_FEATURES
    word_span, pair_span = WORD_SPAN, PAIR_SPAN

    @staticmethod
    def lanes(labels):
        return lanes_for(labels)


@cython.final
cdef class Rows:
    def __cinit__(
        self, keys, const uint32_t[::1] numbers not None, const int8_t[::1] weights not None,
        Py_ssize_t width,
    ):
        """`numbers` has the row of each key."""
        cdef Py_ssize_t i, rows = len(weights) // width
        if rows == 0 or len(weights) % width:
            raise ModelError("its entity weights have the wrong size")
        for i in range(len(numbers)):
            if numbers[i] >= rows:
                raise ModelError("an entity feature points outside the weights")
        self.index, self.buffer = Index(keys, numbers), weights
        self.weights, self.width = &weights[0], width


cdef inline const int8_t* row_of(Rows rows, uint32_t key) noexcept nogil:
    return rows.weights + value_of(rows.index, key, 0) * rows.width


@cython.final
cdef class Namer:
    def __cinit__(
        self, Alphabet alphabet not None, int label_count, Index hints not None,
        Rows word_rows not None, Rows pair_rows not None, str common not None,
    ):
        """`common` has the commonest words, each followed by a line feed."""
        self.label_count, self.lanes = label_count, lanes_for(label_count)
        if not 0 <= label_count <= MOST_LABELS:
            raise ModelError(f"a model has at most {MOST_LABELS} entity labels, not {label_count}")
        if word_rows.width != WORD_SPAN * self.lanes or pair_rows.width != PAIR_SPAN * self.lanes:
            raise ModelError("its entity weights have the wrong size")
        if hints.highest >> HINT_BITS:
            raise ModelError("a word's hints are out of range")
        self.words, self.word_rows, self.pair_rows = hints, word_rows, pair_rows
        self.sum_common_words(alphabet, common)

    cdef void add_word(self, const Word* word, int16_t* totals) noexcept nogil:
        cdef uint32_t[WORD_FEATURES] keys
        cdef const int8_t* rows[WORD_FEATURES]
        cdef int i
        word_keys(word, keys)
        for i in range(WORD_FEATURES):
            prefetch(first_slot(self.word_rows.index, keys[i]))
        for i in range(WORD_FEATURES):
            rows[i] = row_of(self.word_rows, keys[i])
            prefetch(rows[i])
            prefetch(rows[i] + CACHE_LINE)
        for i in range(WORD_FEATURES):
            add_row(totals, rows[i], self.word_rows.width)

    cdef int sum_common_words(self, Alphabet alphabet, str common) except -1:
        """Add up their features once, so that each costs one row in a text."""
        cdef Py_ssize_t number, end, start = 0, count = common.count("\n")
        cdef Py_ssize_t width = self.word_rows.width
        cdef Text text = text_of(common)
        cdef Slot* slot
        cdef Word word
        if count > MOST_COMMON_WORDS:
            raise ModelError("it has too many common words")
        self.common_rows = large_memory((count + 1) * width * sizeof(int16_t)).cast("h")
        for number in range(1, count + 1):
            end = common.find("\n", start)
            if end > start:
                describe(alphabet, text, start, end, &word)
                slot = find(self.words, word.identity)
                if slot.key == word.identity:
                    word.hints = slot.value
                    slot.value = number << HINT_BITS | word.hints
                    self.add_word(&word, &self.common_rows[number * width])
            start = end + 1
        return 0

    cdef void score(self, Word* words, Py_ssize_t count, int16_t* totals) noexcept nogil:
        """Fill each word's lanes. There is room for REACH more words at both ends of both arrays.

        Each pass asks for what the next will read, so that the cache misses overlap.
        """
        cdef const int16_t* common_rows = &self.common_rows[0]
        cdef const int16_t* summed[BLOCK]
        cdef const int8_t* rows[BLOCK + 1][PAIR_FEATURES]
        cdef uint32_t[BLOCK + 1][PAIR_FEATURES] keys
        cdef Py_ssize_t i, k, lanes = self.lanes, width = self.word_rows.width
        cdef uint32_t value
        for i in range(count + 1):
            pair_keys(words + i, keys[i])  # The first of them needs no hints.
            prefetch(first_slot(self.pair_rows.index, keys[i][0]))
            prefetch(first_slot(self.words, words[i].identity))
        for i in range(count):
            words[i].hints = value = value_of(self.words, words[i].identity, 0)
            summed[i] = common_rows + (value >> HINT_BITS) * width
            for k in range(3):
                prefetch(<const char*>summed[i] + k * CACHE_LINE)
        for i in range(count + 1):
            pair_keys(words + i, keys[i])
            for k in range(PAIR_FEATURES):
                rows[i][k] = row_of(self.pair_rows, keys[i][k])
                prefetch(rows[i][k])
        memset(totals - REACH * lanes, 0, (count + 2 * REACH) * lanes * sizeof(int16_t))
        for i in range(count):
            if summed[i] != common_rows:
                add_row(totals + (i - REACH) * lanes, summed[i], width)
            else:
                self.add_word(words + i, totals + (i - REACH) * lanes)
        for i in range(count + 1):
            for k in range(PAIR_FEATURES):
                add_row(totals + (i - 1) * lanes, rows[i][k], PAIR_SPAN * lanes)
