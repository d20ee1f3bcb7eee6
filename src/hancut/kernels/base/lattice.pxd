cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t

cdef enum State:
    B
    M
    E
    S
    START  # the row of the transition table that scores a line's first state

# What may happen between two characters. Where rules disagree, the larger value holds.
cdef enum Gap:
    FREE    # the scores decide
    CUT
    JOINED  # only a forced user word or a pattern may cut here
    GLUED   # nothing may

cdef enum:
    STATES = 4
    LONGEST_MATCH = 8  # characters of a lexicon word
    PAD = 2 * LONGEST_MATCH + 4
    ROW_LANES = 16

# One score a state.
cdef struct Scores:
    int16_t of[STATES]

cdef struct Transitions:
    int32_t to[STATES + 1][STATES]

# Weights for a few neighbouring characters; cut/scorer.pxd says which.
cdef struct Row:
    int16_t of[ROW_LANES]

# A string of the lexicon that the text holds, or that it may hold.
cdef struct Match:
    int32_t start, length
    uint32_t node

# The best choice of user words from `start` on.
cdef struct Plan:
    int64_t gain
    uint32_t start, end  # of its first word


# Scratch space for one stretch of a line. Each array has an item a character and may be indexed
# PAD items past either end.
@cython.final
cdef class Lattice:
    cdef Py_ssize_t length
    cdef Py_ssize_t lead  # characters of context loaded before index 0
    cdef Py_ssize_t capacity
    cdef char* block
    # The text
    cdef uint32_t* characters
    cdef uint16_t* symbols
    cdef uint8_t* shapes
    cdef uint8_t* classes
    cdef uint8_t* gaps  # gaps[i] lies before character i
    # What the lexicon finds in it
    cdef uint32_t* pairs  # the node of characters i - 1 and i, or NO_NODE
    cdef Match* frontier  # strings that may go on
    cdef Match* matches   # words of three characters or more, shortest first
    cdef Py_ssize_t match_count, match_capacity
    # Scores and the best path
    cdef Row* rows
    cdef Scores* scores
    cdef uint8_t* back
    cdef uint8_t* states
    cdef uint16_t* joint_states
    # The search for user words
    cdef uint32_t* folded
    cdef uint32_t* starts  # where one may start
    cdef Py_ssize_t start_count
    cdef Plan* plans
    cdef uint8_t* in_known_word  # by gap; valid only if `has_known_words`
    cdef bint has_known_words

    cdef size_t lay_out(self, size_t address, Py_ssize_t count) noexcept nogil
    cdef int grow(self, Py_ssize_t length) except -1 nogil
    cdef void viterbi(self, const Transitions* transitions, int previous) noexcept nogil
    cdef int64_t cut_cost(self, const Transitions* transitions, Py_ssize_t gap) noexcept nogil


cdef inline bint ends_word(int state) noexcept nogil:
    return state >= E


cdef inline bint starts_word(int state) noexcept nogil:
    return state == B or state == S


cdef inline bint allows(int gap, int state) noexcept nogil:
    """Whether a character may have this state after this gap."""
    return gap == FREE or (gap == CUT) == starts_word(state)
