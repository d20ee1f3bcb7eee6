# What decides a word's place in a name, and whether it joins the word before it in a coarse cut.
# Training and decoding share this.
#
# A word has one score a lane: JOIN, OUTSIDE, and then B, M, E and S for each label, padded to whole
# vectors. A feature of one word has a row of such lanes for each word from two before it to two
# after it. A feature of two neighbours has lanes for just those two. A feature's key is a hash.
#
# A word's hints are two bytes: what it usually was in the corpus, and above it what lexicons say.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t, uint64_t

from hancut.kernels.base.hashing cimport mixed
from hancut.kernels.base.lattice cimport STATES, B, E, M, S
from hancut.kernels.tag.words cimport REACH, Word, length_of

cdef enum:
    JOIN
    OUTSIDE
    FIRST_LABEL_LANE

cdef enum:
    VECTOR = 16  # lanes
    MOST_LABELS = 62
    WORD_SPAN = 2 * REACH + 1
    PAIR_SPAN = 2
    WORD_FEATURES = 10
    PAIR_FEATURES = 2
    IMPOSSIBLE = -30000

# How the best paths reach the end of one word.
cdef struct Step:
    uint64_t opened  # a bit for each label whose open name starts at this word
    uint8_t closed   # the word's lane, on the best path that leaves no name open

ctypedef fused Weight:
    int8_t
    int16_t


cdef inline Py_ssize_t lanes_for(Py_ssize_t labels) noexcept nogil:
    return (FIRST_LABEL_LANE + STATES * labels + VECTOR - 1) // VECTOR * VECTOR


cdef inline int lane_of(int label, int state) noexcept nogil:
    return FIRST_LABEL_LANE + STATES * label + state


cdef inline int label_in(int lane) noexcept nogil:
    """-1 for OUTSIDE."""
    return (lane - FIRST_LABEL_LANE) >> 2


cdef inline int state_in(int lane) noexcept nogil:
    """S for OUTSIDE."""
    return (lane - FIRST_LABEL_LANE) & 3


cdef inline uint32_t key_of(uint64_t feature, uint64_t a, uint64_t b) noexcept nogil:
    return mixed(mixed(0, a << 32 | b), feature) >> 32 | 1


cdef inline void word_keys(const Word* word, uint32_t* keys) noexcept nogil:
    """The first key is the word's own; the rest it shares with words spelled or used alike."""
    cdef uint32_t band = min(length_of(word), 4U), is_long = band > 2
    keys[0] = key_of(0, 0, word.identity)
    keys[1] = key_of(1, band, word.hints)
    keys[2] = key_of(2, band, word.first)
    keys[3] = key_of(3, band, word.last)
    keys[4] = key_of(4, band, word.second if is_long else 0)
    keys[5] = key_of(5, word.penultimate, word.last) if is_long else key_of(6, 0, word.first)
    keys[6] = key_of(7, 0, word.last)
    keys[7] = key_of(8, word.script, word.form)
    keys[8] = key_of(9, band, word.hints >> 8)
    keys[9] = key_of(10, 0, word.hints & 0xFF)


cdef inline uint32_t sort_of(const Word* word) noexcept nogil:
    return (word.hints & 0xFF) << 8 | word.script << 4 | min(length_of(word), 3U)


cdef inline void pair_keys(const Word* second, uint32_t* keys) noexcept nogil:
    keys[0] = key_of(20, (second - 1).identity, second.identity)
    keys[1] = key_of(21, sort_of(second - 1), sort_of(second))


cdef inline void add_row(int16_t* totals, const Weight* row, Py_ssize_t width) noexcept nogil:
    cdef int16_t[VECTOR] sums  # A copy lets the compiler add them as vectors.
    cdef int lane
    while width:
        for lane in range(VECTOR):
            sums[lane] = totals[lane] + row[lane]
        for lane in range(VECTOR):
            totals[lane] = sums[lane]
        totals, row, width = totals + VECTOR, row + VECTOR, width - VECTOR


cdef inline void best_lanes(
    const int16_t* totals, Py_ssize_t count, int labels, Step* steps, uint8_t* path
) noexcept nogil:
    """Viterbi, for moves that are either free or impossible: a name that opens must close."""
    cdef int32_t[MOST_LABELS] inside
    cdef int32_t closed = 0, best, opening, going_on
    cdef Py_ssize_t i, lanes = lanes_for(labels)
    cdef uint64_t opened
    cdef int label, lane
    for label in range(labels):
        inside[label] = 4 * IMPOSSIBLE
    for i in range(count):
        # The lane rides in a score's low byte, so that `max` picks one with no branch.
        best, opened = totals[<int>OUTSIDE] * 256 + OUTSIDE, 0
        for label in range(labels):
            lane = lane_of(label, B)
            inside[label] = max(inside[label] - closed, 4 * IMPOSSIBLE)
            best = max(
                best, totals[lane + S] * 256 + lane + S, (inside[label] + totals[lane + E]) * 256 + lane + E
            )
            opening, going_on = totals[lane], inside[label] + totals[lane + M]
            opened |= <uint64_t>(opening >= going_on) << label
            inside[label] = min(max(opening, going_on), -64 * IMPOSSIBLE)
        closed, steps[i] = best >> 8, Step(opened, best & 0xFF)
        totals += lanes
    i = count - 1
    while i >= 0:
        path[i] = lane = steps[i].closed
        i -= 1
        if state_in(lane) == E:
            label = label_in(lane)
            while i > 0 and not steps[i].opened >> label & 1:
                path[i] = lane_of(label, M)
                i -= 1
            if i >= 0:
                path[i] = lane_of(label, B)
                i -= 1
