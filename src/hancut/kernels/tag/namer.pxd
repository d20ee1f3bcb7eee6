# Most words are in no name, and scoring them all would cost more than cutting. So each has a Gate,
# by itself if it is common and else by its usual use. Only a run of words that may be in a name,
# among them one that often is, gets scored.

cimport cython
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.lexicon.alphabet cimport Alphabet
from hancut.kernels.lexicon.index cimport Index
from hancut.kernels.tag.name_features cimport PAIR_FEATURES, WORD_SPAN
from hancut.kernels.tag.words cimport BLOCK, REACH, Word

cdef enum Gate:
    NEVER
    INNER
    TRIGGER

# What a common word gives the joins of the words around it.
cdef struct Summary:
    int16_t joins[WORD_SPAN]

# Room for the work on one block.
cdef struct Desk:
    Word* words
    Py_ssize_t count
    uint16_t numbers[BLOCK]  # among the common words, or 0
    uint8_t gates[BLOCK + 1]
    const int16_t* sums[BLOCK + 2 * REACH]  # from REACH on, each word's rows added up, or NULL
    int16_t* own_sums                       # room for those of BLOCK words that are not common
    uint32_t pairs[BLOCK + 1][PAIR_FEATURES]


# Rows of weights, found by a feature's key. Row 0 is all zeros, for keys that have none.
@cython.final
cdef class Rows:
    cdef Index index  # a row's number, and below it a byte with a pair's weight for its own join
    cdef object buffer
    cdef const int8_t* weights
    cdef Py_ssize_t width


@cython.final
cdef class Namer:
    cdef readonly int label_count
    cdef Py_ssize_t lanes
    cdef Index words  # a word's hints, and above them its number among the common words
    cdef Rows word_rows, pair_rows
    cdef const uint8_t[::1] gates
    cdef object memory
    cdef int16_t* common_sums  # those of number 0 are zero
    cdef Summary* summaries

    cdef int sum_common_words(self, Alphabet alphabet, str common) except -1
    cdef void look_up(self, Desk* desk) noexcept nogil
    cdef void prepare(self, Desk* desk, const uint16_t* places, Py_ssize_t count) noexcept nogil
    cdef void score(self, Desk* desk, Py_ssize_t place, int16_t* totals) noexcept nogil
    cdef void score_joins(self, Desk* desk, int16_t* joins) noexcept nogil
