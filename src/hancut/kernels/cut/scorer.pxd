# Which weights score each character. Training and decoding share this.
#
# Two gains a character tell its four states apart: `start`, earned if a word starts there, and
# `alone`, earned if it is a whole word. A Row holds them for five neighbours, so that a feature
# adds one vector. The row that is anchored at 京 in 我去北京玩了 is
#
#     lane    0     1     2     3     4     5     6     7     8     9     10
#     gain    start alone start alone start alone start alone start alone start
#     of      去          北          京          玩          了          (next)
#
# Each character anchors the rows of its symbol, of the last three shapes, of the repeats among
# the last five symbols (高高兴兴, 看一看), and of the kind of the pair that it ends; and that pair's
# own weights, in lanes 0 to 8. A longer word has a head row and a tail row by its kind and length.
# Its own weights 0 to 4 join the head, and 4 to 8 the tail, where they score its last character
# and the next.

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.base.lattice cimport LONGEST_MATCH, Lattice, Match, Row, Scores, Transitions
from hancut.kernels.lexicon.alphabet cimport SHAPE_BITS, Alphabet
from hancut.kernels.lexicon.lexicon cimport KINDS, Lexicon, Node

cdef enum:
    GAINS = 2   # lanes a character
    REACH = 2   # characters on each side of a row's anchor
    USED_LANES = GAINS * (2 * REACH + 1) + 1
    # Shapes and repeats look back, so their rows stop short of needing more context.
    PATTERN_LANES = GAINS * (REACH + 1) + 1
    END_WEIGHTS = 5  # of a long word's own, at either end
    TAIL_LANE = 6    # where they start in its tail row
    SHAPE_PATTERNS = 1 << 3 * SHAPE_BITS
    REPEAT_PATTERNS = 1 << 6
    # The table of rows starts with a head and a tail for each length and kind.
    SHAPE_ROWS = 2 * KINDS * (LONGEST_MATCH - 1)
    REPEAT_ROWS = SHAPE_ROWS + SHAPE_PATTERNS
    SYMBOL_ROWS = REPEAT_ROWS + REPEAT_PATTERNS

# Weights that a node has no room for, which only a model of format 1 has.
# A pair's are lanes 0 to 8; a long word's are its head's five and then its tail's.
cdef struct Overflow:
    int16_t of[2 * END_WEIGHTS]

# The shapes and repeats just passed, newest in the lowest bits.
cdef struct History:
    size_t shapes, repeats

# The rows that one character anchors, besides that of its pair.
cdef struct Features:
    size_t symbol, shapes, repeats


@cython.final
cdef class Scorer:
    cdef readonly Alphabet alphabet
    cdef readonly Lexicon lexicon
    cdef object buffers
    cdef Transitions transitions
    cdef const Scores* emissions  # of a counted HMM, which has no rows
    cdef const Row* rows
    cdef const Overflow* overflow

    # These three fill the lattice's `rows`, for strings that are numbered as in `nodes`.
    cdef void start_rows(self, Lattice lattice) noexcept nogil
    cdef void add_pairs(self, Lattice lattice, const Node* nodes) noexcept nogil
    cdef void add_words(self, Lattice lattice, const Node* nodes) noexcept nogil
    cdef void add_overflow(self, Lattice lattice) noexcept nogil
    # These two fill its `scores`. A caller that waits on memory has its turn between them.
    cdef void start_scores(self, Lattice lattice) noexcept nogil
    cdef int finish_scores(self, Lattice lattice) except -1 nogil


cdef void add_string(Scorer scorer, Match match, Row* rows) noexcept nogil
cdef void sum_rows(const Row* rows, Py_ssize_t length, Scores* scores) noexcept nogil


cdef inline Features features_at(
    const uint16_t* symbols, const uint8_t* shapes, Py_ssize_t i, History* history
) noexcept nogil:
    """Call it for each i from -REACH on, with a history that starts at zero."""
    cdef size_t symbol = symbols[i]
    history.shapes = (history.shapes << SHAPE_BITS | shapes[i]) & SHAPE_PATTERNS - 1
    history.repeats = (
        4 * history.repeats + 2 * (symbol == symbols[i - 2]) + (symbol == symbols[i - 1])
    ) & REPEAT_PATTERNS - 1
    return Features(SYMBOL_ROWS + symbol, SHAPE_ROWS + history.shapes, REPEAT_ROWS + history.repeats)


cdef inline size_t head_row(size_t kind, size_t length) noexcept nogil:
    """The tail row follows it. Those of kind 0 stay zero."""
    return 2 * ((length - 2) * KINDS + kind)


cdef inline Py_ssize_t head_anchor(Match match) noexcept nogil:
    return match.start + 1


cdef inline Py_ssize_t tail_anchor(Match match) noexcept nogil:
    return match.start + match.length - 2
