cimport cython
from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

cdef enum State:
    B
    M
    E
    S
    START  # the row of the transition table that scores a text's first state

# What may happen between two characters. Where rules disagree, the larger value holds.
cdef enum Gap:
    FREE    # the scores decide
    CUT
    JOINED  # only a forced user word may cut here
    GLUED   # nothing may

cdef enum:
    LONGEST_MATCH = 8  # characters of a lexicon word
    PAD = 2 * LONGEST_MATCH + 4

# One score a state.
cdef struct Scores:
    int16_t of[4]

cdef struct Transitions:
    int32_t to[5][4]

# A string of three or more characters that the model's trie holds.
cdef struct Match:
    int32_t start
    uint32_t node
    uint32_t entry
    int32_t length

# A string of the trie that may go on.
cdef struct Prefix:
    uint64_t hashed
    uint32_t node
    int32_t start


# Scratch space for one stretch of text. Each array has an item a character and may be indexed
# PAD items past either end.
@cython.final
cdef class Lattice:
    cdef Py_ssize_t length
    cdef Py_ssize_t lead      # characters of context loaded before index 0
    cdef Py_ssize_t capacity
    cdef char* block
    cdef uint32_t* characters
    cdef uint16_t* symbols
    cdef uint8_t* shapes
    cdef uint8_t* classes
    cdef uint8_t* gaps        # gaps[i] lies before character i
    cdef Prefix* frontier
    cdef uint32_t* pair_nodes
    cdef uint32_t* pair_entries  # of the two characters that start here; 0 if the trie lacks them
    cdef uint32_t* starts     # where a user word may start
    cdef Py_ssize_t start_count
    cdef Scores* scores
    cdef uint8_t* back
    cdef uint8_t* states
    cdef Match* matches
    cdef Py_ssize_t match_count, match_capacity

    cdef int set_length(self, Py_ssize_t length) except -1 nogil
    cdef void viterbi(self, const Transitions* transitions, int previous) noexcept nogil
    cdef int64_t cut_cost(self, const Transitions* transitions, Py_ssize_t gap) noexcept nogil


cdef inline bint ends_word(int state) noexcept nogil:
    return state >= E


cdef inline bint starts_word(int state) noexcept nogil:
    return state == B or state == S


cdef inline bint allows(int gap, int state) noexcept nogil:
    """Whether a character may have this state after this gap."""
    return gap == FREE or (gap == CUT) == starts_word(state)
