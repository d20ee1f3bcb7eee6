cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from hancut.kernels.characters cimport Text
from hancut.kernels.features cimport Scorer
from hancut.kernels.lattice cimport Lattice, Transitions
from hancut.kernels.trie cimport Trie

# A trie node's value is detail << ROLE_BITS | role. The detail of a word is its tag's number plus
# one, or 0. That of a string to split has bit i set for a cut after character i, or is 0.
cdef enum Role:
    ABSENT
    PREFERRED
    FORCED
    SPLIT

cdef enum:
    ROLE_BITS = 2
    ROLE_MASK = 3
    FILTER_BITS = 15


@cython.final
cdef class UserWords:
    cdef Trie trie
    cdef uint64_t* openings     # a Bloom filter of each word's first two or three characters
    cdef uint8_t singles[8192]  # a bit for each one-character word
    cdef Py_ssize_t longest
    cdef Py_ssize_t readers     # While there are any, a writer works on a copy.
    cdef bint has_splits, has_tags

    cdef UserWords copy(self)
    cdef int put(self, Text word, uint32_t value) except -1
    cdef uint32_t get(self, Text word) noexcept nogil
    cdef list entries(self)
    cdef void impose(self, Lattice lattice, Scorer scorer, int64_t bonus) noexcept nogil
    cdef bint forbid_splits(self, Lattice lattice, const Transitions* transitions) noexcept nogil
