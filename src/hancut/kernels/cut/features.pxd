# Which rows of a model's weight table score each character. Training and decoding share this.
#
# A row is one Scores. The table holds, in this order:
#   5 rows a kind of lexicon word   for the characters before it, first, last, after, and inside
#   1 row a trigram of shapes
#   1 row a pattern of repeats      such as 高高兴兴 and 看一看
#   5 rows a symbol                 for when it stands at -2, -1, 0, +1 and +2
#   4 rows a string of the trie     for the characters before it, first, last and after
# A trie entry is (first row / 4) << 8 | kind. So 0x1F4_09 on 北京 in 去北京玩 adds rows 2000 and 45
# to 去, 2001 and 46 to 北, 2002 and 47 to 京, 2003 and 48 to 玩. Rows 0 to 4 are zero, which makes
# an absent kind or string cost nothing and need no branch.

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.lexicon.alphabet cimport SHAPES, Alphabet
from hancut.kernels.base.lattice cimport LONGEST_MATCH, Lattice, Match, Scores, Transitions
from hancut.kernels.lexicon.packing cimport PackedTrie

cdef enum:
    KIND_BITS = 8
    KIND_MASK = (1 << KIND_BITS) - 1
    ZERO_ROWS = 5
    SHAPE_ROWS = 5 << KIND_BITS
    REPEAT_ROWS = SHAPE_ROWS + SHAPES * SHAPES * SHAPES
    SYMBOL_ROWS = REPEAT_ROWS + 32
    LOCAL_FEATURES = 15
    MOST_MATCH_FEATURES = LONGEST_MATCH + 6
    # A character has under 100 features, so weights this small cannot overflow 16 bits.
    LARGEST_WEIGHT = 320

cdef struct Feature:
    Py_ssize_t position
    uint32_t row


@cython.final
cdef class Scorer:
    cdef readonly Alphabet alphabet
    cdef object buffers
    cdef PackedTrie trie
    cdef const Scores* weights
    cdef Transitions transitions
    cdef bint uses_context  # False for a counted HMM, which has only the character's own row

    cdef int match(self, Lattice lattice) except -1 nogil
    cdef void add_up(self, Lattice lattice) noexcept nogil
    cdef int score(self, Lattice lattice) except -1 nogil


cdef inline size_t string_rows(size_t entry) noexcept nogil:
    return (entry >> KIND_BITS) * 4


cdef inline size_t kind_rows(size_t entry) noexcept nogil:
    return (entry & KIND_MASK) * 5


cdef inline void local_features(
    const uint16_t* symbols, const uint8_t* shapes, const uint32_t* pair_entries, Py_ssize_t i,
    size_t* rows,
) noexcept nogil:
    """Write the LOCAL_FEATURES rows of character i."""
    cdef int k
    for k in range(5):
        rows[k] = SYMBOL_ROWS + 5 * <size_t>symbols[i + k - 2] + k
    for k in range(4):
        rows[5 + k] = string_rows(pair_entries[i + 1 - k]) + k
        rows[9 + k] = kind_rows(pair_entries[i + 1 - k]) + k
    rows[13] = SHAPE_ROWS + (<size_t>shapes[i - 1] * SHAPES + shapes[i]) * SHAPES + shapes[i + 1]
    rows[14] = REPEAT_ROWS + (
        (symbols[i] == symbols[i - 1])
        + 2 * (symbols[i] == symbols[i + 1])
        + 4 * (symbols[i] == symbols[i - 2])
        + 8 * (symbols[i] == symbols[i + 2])
        + 16 * (symbols[i - 1] == symbols[i + 1])
    )


cdef inline int match_features(Match match, Feature* features) noexcept nogil:
    """Write a match's features and return their number. Some may lie just outside the text."""
    cdef int k
    for k in range(4):
        features[k].position = match.start - 1 + k + (match.length - 2 if k >= 2 else 0)
        features[k].row = string_rows(match.entry) + k
        features[4 + k].position = features[k].position
        features[4 + k].row = kind_rows(match.entry) + k
    for k in range(match.length - 2):
        features[8 + k].position = match.start + 1 + k
        features[8 + k].row = kind_rows(match.entry) + 4
    return match.length + 6
