# A model's pairs and words, as a double-array trie. A node's child by a symbol can only be at
# base + symbol, and no two nodes share a base, so the label there tells whether it exists.
# If 北京 has the base 700 and 市 is the symbol 41, 北京市 is nodes[741] if that node's label is 41.
# A single symbol may have thousands of children, too many to fit between the others', so it has
# ROOTS bases, and a child's lowest bits choose one.
#
# A node carries its string's weights too, so that one load from memory serves a pair.

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.base.lattice cimport Lattice
from hancut.kernels.lexicon.alphabet cimport Alphabet

cdef enum:
    NO_NODE = 0  # all zeros, so that an absent string scores nothing and needs no branch
    ROOTS = 8
    OWN_WEIGHTS = 9
    KINDS = 64      # how well attested a word is; 0 for a string that is no word
    OVERFLOWS = 64  # set beside the kind if the string has weights outside its node
    WEIGHTED = 128  # set beside the kind if the string is a word or has weights
    BASE_SHIFT = 8
    MOST_NODES = 1 << (32 - BASE_SHIFT)

cdef struct Node:
    int8_t weights[OWN_WEIGHTS]
    uint8_t children  # bit s % 8 is set if some child has the label s
    uint16_t label    # the string's last symbol
    uint32_t link     # base << BASE_SHIFT | WEIGHTED | OVERFLOWS | kind


@cython.final
cdef class Lexicon:
    cdef readonly Alphabet alphabet
    cdef readonly Py_ssize_t size
    cdef object buffers
    cdef const uint32_t* roots
    cdef const Node* nodes
    # Four bits of each node's label. They stay in the cache, and spare most absent strings a miss.
    cdef uint8_t* sketches

    # Finding strings takes three steps. Each asks for what the next will read, so a caller with
    # other work does it in between. `match` takes all three.
    cdef void ask_for_pairs(self, Lattice lattice) noexcept nogil
    cdef Py_ssize_t find_pairs(self, Lattice lattice) noexcept nogil
    cdef int find_words(self, Lattice lattice, Py_ssize_t alive) except -1 nogil
    cdef int match(self, Lattice lattice) except -1 nogil


cdef inline size_t root_of(size_t first, size_t second) noexcept nogil:
    return first * ROOTS + second % ROOTS


cdef inline uint32_t base_of(const Node* node) noexcept nogil:
    return node.link >> BASE_SHIFT


cdef inline uint32_t kind_of(const Node* node) noexcept nogil:
    return node.link & KINDS - 1


cdef inline uint32_t may_extend(const Node* node, uint32_t symbol) noexcept nogil:
    return node.children >> (symbol & 7) & 1


cdef inline uint32_t confirmed(const Node* nodes, uint32_t place, uint32_t symbol) noexcept nogil:
    """`place` is a base plus `symbol`. Return it if that child exists, and else NO_NODE."""
    return place & -<uint32_t>(nodes[place].label == symbol)
