cimport cython
from libc.stdint cimport int8_t, int16_t, uint32_t

from hancut.kernels.lexicon.alphabet cimport Alphabet
from hancut.kernels.lexicon.index cimport Index
from hancut.kernels.tag.words cimport Word


# Rows of weights, found by a feature's key. Row 0 is all zeros, for keys that have none.
@cython.final
cdef class Rows:
    cdef Index index
    cdef object buffer
    cdef const int8_t* weights
    cdef Py_ssize_t width


@cython.final
cdef class Namer:
    cdef readonly int label_count
    cdef Py_ssize_t lanes
    cdef Index words  # a word's hints, and above them its number among the common words
    cdef Rows word_rows, pair_rows
    cdef int16_t[::1] common_rows

    cdef void add_word(self, const Word* word, int16_t* totals) noexcept nogil
    cdef int sum_common_words(self, Alphabet alphabet, str common) except -1
    cdef void score(self, Word* words, Py_ssize_t count, int16_t* totals) noexcept nogil
