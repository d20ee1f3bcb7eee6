"""Scores each word's place in names and coarse words. name_features.pxd says by what."""

cimport cython
from libc.stdint cimport int8_t
from libc.string cimport memset

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.memory cimport prefetch
from hancut.kernels.lexicon.index cimport Slot, find, first_slot, if_held, value_of
from hancut.kernels.tag.name_features cimport (
    FIRST_LABEL_LANE, JOIN, MOST_LABELS, OUTSIDE, PAIR_SPAN, VECTOR, WORD_FEATURES, add_row,
    lanes_for, pair_keys, word_keys,
)
from hancut.kernels.tag.words cimport describe

from hancut.errors import ModelError
from hancut.kernels.base.pages import large_memory

cdef enum:
    HINT_BITS = 16
    USES = 256  # the values of a word's lower hint
    MOST_COMMON_WORDS = (1 << 32 - HINT_BITS) - 1
    ROW_SHIFT = 8
    CACHE_LINE = 64
    WORDS_AT_ONCE = 8  # whose features are fetched together


class Layout:
    """The constants that training needs."""

    join, outside, first_label_lane, most_labels = JOIN, OUTSIDE, FIRST_LABEL_LANE, MOST_LABELS
    word_features, pair_features = WORD_FEATURES, PAIR_FEATURES
    word_span, pair_span = WORD_SPAN, PAIR_SPAN
    uses, trigger, most_common_words = USES, TRIGGER, MOST_COMMON_WORDS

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
        cdef uint32_t[::1] values = large_memory(numbers.nbytes).cast("I")
        for i in range(len(numbers)):
            if numbers[i] >= min(rows, 1 << 32 - ROW_SHIFT):
                raise ModelError("an entity feature points outside the weights")
            values[i] = numbers[i] << ROW_SHIFT | <uint8_t>weights[numbers[i] * width + width // 2]
        self.index, self.buffer = Index(keys, values), weights
        self.weights, self.width = &weights[0], width


cdef inline const int8_t* row_of(Rows rows, uint32_t value) noexcept nogil:
    return rows.weights + (value >> ROW_SHIFT) * rows.width


cdef inline void ask_for_pair(Rows rows, uint32_t* keys) noexcept nogil:
    """Most pairs of words have no row of their own."""
    keys[0] = if_held(rows.index, keys[0])
    prefetch(first_slot(rows.index, keys[0]))


cdef void sum_features(Rows rows, const Word** words, int16_t** sums, Py_ssize_t count) noexcept nogil:
    """Add up the rows of each of a few words. Each pass asks for what the next will read."""
    cdef uint32_t[WORDS_AT_ONCE * WORD_FEATURES] keys
    cdef const int8_t* found[WORDS_AT_ONCE * WORD_FEATURES]
    cdef const int8_t** own
    cdef int16_t[VECTOR] total
    cdef Py_ssize_t i, k, vector
    cdef int lane
    for i in range(count):
        word_keys(words[i], keys + i * WORD_FEATURES)
    for i in range(count * WORD_FEATURES):
        prefetch(first_slot(rows.index, keys[i]))
    for i in range(count * WORD_FEATURES):
        found[i] = row_of(rows, value_of(rows.index, keys[i], 0))
        prefetch(found[i])
        prefetch(found[i] + CACHE_LINE)
    for i in range(count):
        own = found + i * WORD_FEATURES
        for vector in range(rows.width // VECTOR):
            memset(total, 0, sizeof(total))
            for k in range(WORD_FEATURES):
                add_row(total, own[k] + vector * VECTOR, VECTOR)
            for lane in range(VECTOR):
                sums[i][vector * VECTOR + lane] = total[lane]


cdef void sum_rare_words(Namer namer, Desk* desk, const uint16_t* places, Py_ssize_t count) noexcept nogil:
    """Fill in the sums of the words at these places, which lack them."""
    cdef const Word* words[WORDS_AT_ONCE]
    cdef int16_t* sums[WORDS_AT_ONCE]
    cdef Py_ssize_t i, some
    while count:
        some = min(count, <Py_ssize_t>WORDS_AT_ONCE)
        for i in range(some):
            words[i] = desk.words + places[i]
            desk.sums[REACH + places[i]] = sums[i] = desk.own_sums + places[i] * namer.word_rows.width
        sum_features(namer.word_rows, words, sums, some)
        places, count = places + some, count - some


@cython.final
cdef class Namer:
    def __cinit__(
        self, Alphabet alphabet not None, int label_count, Index hints not None,
        Rows word_rows not None, Rows pair_rows not None, str common not None,
        const uint8_t[::1] gates not None,
    ):
        """`common` has the commonest words, each followed by a line feed.

        `gates` has a Gate for each usual use, and then one for each of those words.
        """
        self.label_count, self.lanes = label_count, lanes_for(label_count)
        if not 0 <= label_count <= MOST_LABELS:
            raise ModelError(f"a model has at most {MOST_LABELS} entity labels, not {label_count}")
        if word_rows.width != WORD_SPAN * self.lanes or pair_rows.width != PAIR_SPAN * self.lanes:
            raise ModelError("its entity weights have the wrong size")
        if hints.highest >> HINT_BITS:
            raise ModelError("a word's hints are out of range")
        if not len(gates) - USES == common.count("\n") <= MOST_COMMON_WORDS:
            raise ModelError("its common words are too many, or do not match their gates")
        self.words, self.word_rows, self.pair_rows, self.gates = hints, word_rows, pair_rows, gates
        self.sum_common_words(alphabet, common)

    cdef int sum_common_words(self, Alphabet alphabet, str common) except -1:
        """Add up their features once, so that each costs one row in a text."""
        cdef Py_ssize_t number, k, end, start = 0, count = len(self.gates) - USES + 1
        cdef Py_ssize_t width = self.word_rows.width
        cdef Text text = text_of(common)
        cdef Slot* slot
        cdef Word word
        cdef const Word* described = &word
        cdef int16_t* sums
        cdef uint8_t[::1] memory = large_memory(count * (width * sizeof(int16_t) + sizeof(Summary)))
        self.memory, self.common_sums = memory, <int16_t*>&memory[0]
        self.summaries = <Summary*>(self.common_sums + count * width)
        for number in range(1, count):
            end, sums = common.find("\n", start), self.common_sums + number * width
            if end > start:
                describe(alphabet, text, start, end, &word)
                slot = find(self.words, word.identity)
                if slot.key == word.identity and not slot.value >> HINT_BITS:
                    word.hints = slot.value
                    slot.value |= number << HINT_BITS
                    sum_features(self.word_rows, &described, &sums, 1)
            for k in range(WORD_SPAN):
                self.summaries[number].joins[k] = sums[k * self.lanes + JOIN]
            start = end + 1
        return 0

    cdef void look_up(self, Desk* desk) noexcept nogil:
        """Fill in the hints, numbers and gates of the desk's words, and the sums that are ready."""
        cdef const uint8_t* gates = &self.gates[0]
        cdef Word* words = desk.words
        cdef Py_ssize_t i, number, count = desk.count, width = self.word_rows.width
        cdef uint32_t value
        for i in range(count):
            prefetch(first_slot(self.words, words[i].identity))
        for i in range(count):
            words[i].hints = value = value_of(self.words, words[i].identity, 0)
            desk.numbers[i] = number = value >> HINT_BITS
            prefetch(self.summaries + number)
            desk.gates[i] = gates[USES + number - 1 if number else value % USES]
            desk.sums[REACH + i] = <int16_t*>(<size_t>(self.common_sums + number * width) & -<size_t>(number != 0))
        desk.gates[count] = NEVER
        for i in range(REACH):
            desk.sums[i] = desk.sums[REACH + count + i] = self.common_sums

    cdef void prepare(self, Desk* desk, const uint16_t* places, Py_ssize_t count) noexcept nogil:
        """Find all that the words at these places need to be scored. The places are in order."""
        cdef uint16_t[BLOCK + 1] rare, pairs
        cdef Py_ssize_t i, k, at, rare_count = 0, pair_count = 0, seen = -1, paired = -1
        cdef const int16_t* sums
        for i in range(count):
            for at in range(max(paired + 1, places[i]), places[i] + PAIR_SPAN):
                pair_keys(desk.words + at, desk.pairs[at])
                ask_for_pair(self.pair_rows, desk.pairs[at])
                pairs[pair_count], paired = at, at
                pair_count += 1
            for k in range(WORD_SPAN):
                at = places[i] + REACH - k
                sums = desk.sums[REACH + at]
                prefetch(<char*>(<size_t>sums + k * self.lanes * sizeof(int16_t)))
                rare[rare_count] = at
                rare_count += (sums == NULL) & (at > seen)
            seen = places[i] + REACH
        sum_rare_words(self, desk, rare, rare_count)
        for i in range(pair_count):
            for k in range(PAIR_FEATURES):
                desk.pairs[pairs[i]][k] = value_of(self.pair_rows.index, desk.pairs[pairs[i]][k], 0)
                prefetch(row_of(self.pair_rows, desk.pairs[pairs[i]][k]))

    cdef void score(self, Desk* desk, Py_ssize_t place, int16_t* totals) noexcept nogil:
        """Fill the lanes of a word that has been prepared."""
        cdef int16_t[VECTOR] total
        cdef Py_ssize_t k, vector, lanes = self.lanes
        cdef int lane
        for vector in range(lanes // VECTOR):
            memset(total, 0, sizeof(total))
            for k in range(WORD_SPAN):
                add_row(total, desk.sums[place + 2 * REACH - k] + k * lanes + vector * VECTOR, VECTOR)
            for k in range(PAIR_FEATURES):
                add_row(total, row_of(self.pair_rows, desk.pairs[place][k]) + lanes + vector * VECTOR, VECTOR)
                add_row(total, row_of(self.pair_rows, desk.pairs[place + 1][k]) + vector * VECTOR, VECTOR)
            for lane in range(VECTOR):
                totals[vector * VECTOR + lane] = total[lane]

    cdef void score_joins(self, Desk* desk, int16_t* joins) noexcept nogil:
        """Score every word's join."""
        cdef uint32_t[BLOCK][PAIR_FEATURES] keys
        cdef uint16_t[BLOCK + 1] rare
        cdef Summary[BLOCK + 2 * REACH] summaries
        cdef Py_ssize_t i, k, count = desk.count, rare_count = 0
        cdef int total
        memset(summaries, 0, REACH * sizeof(Summary))
        memset(summaries + REACH + count, 0, REACH * sizeof(Summary))
        for i in range(count):
            pair_keys(desk.words + i, keys[i])
            ask_for_pair(self.pair_rows, keys[i])
            summaries[REACH + i], rare[rare_count] = self.summaries[desk.numbers[i]], i
            rare_count += desk.numbers[i] == 0
        sum_rare_words(self, desk, rare, rare_count)
        for i in range(rare_count):
            for k in range(WORD_SPAN):
                summaries[REACH + rare[i]].joins[k] = desk.sums[REACH + rare[i]][k * self.lanes + JOIN]
        for i in range(count):
            total = 0
            for k in range(WORD_SPAN):
                total += summaries[i + 2 * REACH - k].joins[k]
            for k in range(PAIR_FEATURES):
                total += <int8_t>value_of(self.pair_rows.index, keys[i][k], 0)
            joins[i] = total
