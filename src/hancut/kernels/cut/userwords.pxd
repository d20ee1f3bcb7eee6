cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t

from hancut.kernels.base.characters cimport BASIC_PLANE, Text
from hancut.kernels.cut.scorer cimport Scorer
from hancut.kernels.base.lattice cimport Lattice, Transitions
from hancut.kernels.lexicon.wordtable cimport WordTable

# A word's value is detail << ROLE_BITS | role. The detail of a word is its tag's number plus
# one, or 0. That of a string to split has bit i set for a cut after character i, or is 0.
cdef enum Role:
    ABSENT
    PREFERRED
    FORCED
    SPLIT

cdef enum:
    ROLE_BITS = 2
    ROLE_MASK = 3
    LONGEST_USER_WORD = 1000
    REMOVED = 1 << ROLE_BITS | ABSENT


# Words are held folded, so that they match in either script, width and letter case.
@cython.final
cdef class UserWords:
    cdef WordTable table
    cdef Py_ssize_t longest
    cdef Py_ssize_t readers  # While there are any, a writer works on a copy.
    # One-character words match so often that, unless forced, they skip the table.
    cdef uint8_t singles[BASIC_PLANE >> 3]  # a bit each
    cdef bint has_singles, has_singles_in_table, has_splits, has_tags

    cdef UserWords copy(self)
    cdef int put(self, Text word, uint32_t value) except -1
    cdef uint32_t get(self, Text word) noexcept nogil
    # Matching takes three steps. Each asks for what the next will read, and scoring goes between.
    cdef void ask_for_starts(self, Lattice lattice) noexcept nogil
    cdef void find_starts(self, Lattice lattice) noexcept nogil
    cdef void impose(self, Lattice lattice, Scorer scorer, int64_t bonus) noexcept nogil
    cdef bint forbid_splits(self, Lattice lattice, const Transitions* transitions) noexcept nogil


cdef void fold_lattice(Lattice lattice) noexcept nogil


cdef inline bint is_word(uint32_t value) noexcept nogil:
    return value & ROLE_MASK in (PREFERRED, FORCED)


cdef inline int tag_in(uint32_t value) noexcept nogil:
    """The number of a user word's tag, or -1."""
    return <int>(value >> ROLE_BITS) - 1 if is_word(value) else -1
