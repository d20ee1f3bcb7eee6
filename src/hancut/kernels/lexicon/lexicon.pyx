"""Finds a model's strings in a text. lexicon.pxd describes the tables."""

cimport cython

from hancut.kernels.base.lattice cimport LONGEST_MATCH, Match
from hancut.kernels.base.memory cimport prefetch, resize

from hancut.errors import ModelError


class Layout:
    """The constants that Python needs to read and write nodes."""

    own_weights, kinds, weighted, base_shift = OWN_WEIGHTS, KINDS, WEIGHTED, BASE_SHIFT
    longest_match, roots, overflows = LONGEST_MATCH, ROOTS, OVERFLOWS


@cython.final
cdef class Lexicon:
    def __cinit__(
        self,
        Alphabet alphabet not None,
        const uint32_t[::1] roots not None,
        const uint8_t[::1] nodes not None,
    ):
        cdef Py_ssize_t i
        cdef uint32_t highest = 0
        self.alphabet, self.buffers, self.size = alphabet, (roots, nodes), len(nodes) // sizeof(Node)
        if len(roots) != ROOTS * alphabet.size or len(nodes) % sizeof(Node) or not self.size:
            raise ModelError("the lexicon's tables have the wrong sizes")
        self.roots, self.nodes = &roots[0], <const Node*>&nodes[0]
        for i in range(self.size):
            highest = max(highest, self.nodes[i].link)
        highest >>= BASE_SHIFT
        for i in range(len(roots)):
            highest = max(highest, roots[i])
        if highest + alphabet.size > self.size:
            raise ModelError("the lexicon points outside itself")

    cdef int match(self, Lattice lattice) except -1 nogil:
        """Fill the lattice's `pairs` and `matches`.

        All positions go down the trie together, one level a pass, and those that fail drop out
        without a branch. Each pass asks for the next one's nodes, so their cache misses overlap.
        """
        cdef const Node* nodes = self.nodes
        cdef const uint32_t* roots = self.roots
        cdef const uint16_t* symbols = lattice.symbols
        cdef uint32_t* pairs = lattice.pairs
        cdef Match* frontier = lattice.frontier
        cdef Match* matches
        cdef Match match
        cdef Py_ssize_t i, walking, alive = 0, found = 0, first = -lattice.lead, last = lattice.length
        cdef uint32_t node
        cdef int length
        (pairs - 2)[0] = (pairs - 1)[0] = pairs[last + 1] = NO_NODE
        for i in range(first, last + 1):
            pairs[i] = node = roots[root_of(symbols[i - 1], symbols[i])] + symbols[i]
            prefetch(&nodes[node])
        for i in range(first, last + 1):
            pairs[i] = node = confirmed(nodes, pairs[i], symbols[i])
            alive += go_on(nodes, node, symbols[i + 1], i - 1, frontier + alive)
        for length in range(3, LONGEST_MATCH + 1):
            if alive == 0:
                break
            if found + alive > lattice.match_capacity:
                resize(&lattice.matches, 2 * (found + alive) * sizeof(Match))
                lattice.match_capacity = 2 * (found + alive)
            matches, walking, alive = lattice.matches, alive, 0
            for i in range(walking):
                match = frontier[i]
                node = confirmed(nodes, match.node, symbols[match.start + length - 1])
                matches[found] = Match(match.start, length, node)
                found += nodes[node].link & WEIGHTED != 0
                alive += go_on(
                    nodes, node, symbols[match.start + length], match.start, frontier + alive
                )
        lattice.match_count = found
        return 0


cdef inline uint32_t go_on(
    const Node* nodes, uint32_t node, uint32_t symbol, Py_ssize_t start, Match* longer
) noexcept nogil:
    """Note where the string would be with one more symbol, and return 1 if it may be there."""
    cdef uint32_t may = may_extend(&nodes[node], symbol), place = base_of(&nodes[node]) + symbol
    longer.start, longer.node = start, place
    prefetch(&nodes[place & -may])
    return may
