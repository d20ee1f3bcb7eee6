"""Finds a model's strings in a text. lexicon.pxd describes the tables."""

cimport cython
from libc.stdlib cimport free

from hancut.kernels.base.lattice cimport LONGEST_MATCH, Match
from hancut.kernels.base.memory cimport prefetch, resize

from hancut.errors import ModelError


class Layout:
    """The constants that Python needs to read and write nodes."""

    own_weights, kinds, weighted, base_shift = OWN_WEIGHTS, KINDS, WEIGHTED, BASE_SHIFT
    longest_match, roots, overflows = LONGEST_MATCH, ROOTS, OVERFLOWS


cdef uint32_t sketch(const Node* nodes, Py_ssize_t count, uint8_t* sketches) noexcept:
    """Also returns the highest link, since this reads every node anyway."""
    cdef uint32_t highest = 0
    cdef const Node* second
    cdef Py_ssize_t i
    for i in range(0, count, 2):
        second = nodes + min(i + 1, count - 1)
        sketches[i // 2] = nodes[i].label & 15 | second.label << 4
        highest = max(highest, nodes[i].link, second.link)
    return highest


cdef inline uint32_t may_be_at(const uint8_t* sketches, uint32_t place, uint32_t symbol) noexcept nogil:
    return (sketches[place >> 1] >> 4 * (place & 1) ^ symbol) & 15 == 0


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
        resize(&self.sketches, self.size // 2)
        highest = sketch(self.nodes, self.size, self.sketches)
        highest >>= BASE_SHIFT
        for i in range(len(roots)):
            highest = max(highest, roots[i])
        if highest + alphabet.size > self.size:
            raise ModelError("the lexicon points outside itself")

    def __dealloc__(self):
        free(self.sketches)

    cdef void ask_for_pairs(self, Lattice lattice) noexcept nogil:
        cdef const Node* nodes = self.nodes
        cdef const uint32_t* roots = self.roots
        cdef const uint8_t* sketches = self.sketches
        cdef const uint16_t* symbols = lattice.symbols
        cdef uint32_t* pairs = lattice.pairs
        cdef Py_ssize_t i, last = lattice.length
        cdef uint32_t place
        (pairs - 2)[0] = (pairs - 1)[0] = pairs[last + 1] = NO_NODE
        for i in range(-lattice.lead, last + 1):
            place = roots[root_of(symbols[i - 1], symbols[i])] + symbols[i]
            pairs[i] = place = place & -may_be_at(sketches, place, symbols[i])
            prefetch(&nodes[place])

    cdef Py_ssize_t find_pairs(self, Lattice lattice) noexcept nogil:
        """Fill the lattice's `pairs`, and its `frontier` with so many that may go on."""
        cdef const Node* nodes = self.nodes
        cdef const uint8_t* sketches = self.sketches
        cdef const uint16_t* symbols = lattice.symbols
        cdef uint32_t* pairs = lattice.pairs
        cdef Match* frontier = lattice.frontier
        cdef Py_ssize_t i, start, alive = 0, hopeful = 0
        cdef uint32_t node
        for i in range(-lattice.lead, lattice.length + 1):
            pairs[i] = node = confirmed(nodes, pairs[i], symbols[i])
            frontier[hopeful].start = i - 1
            hopeful += may_extend(&nodes[node], symbols[i + 1])
        for i in range(hopeful):
            start = frontier[i].start
            alive += go_on(nodes, sketches, pairs[start + 1], symbols[start + 2], start, frontier + alive)
        return alive

    cdef int find_words(self, Lattice lattice, Py_ssize_t alive) except -1 nogil:
        """Fill the lattice's `matches`.

        All positions go down the trie together, one level a pass, and those that fail drop out
        without a branch, so that their cache misses overlap.
        """
        cdef const Node* nodes = self.nodes
        cdef const uint8_t* sketches = self.sketches
        cdef const uint16_t* symbols = lattice.symbols
        cdef Match* frontier = lattice.frontier
        cdef Match* matches
        cdef Match match
        cdef Py_ssize_t i, walking, found = 0
        cdef uint32_t node
        cdef int length = 3
        while alive and length <= LONGEST_MATCH:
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
                    nodes, sketches, node, symbols[match.start + length], match.start, frontier + alive
                )
            length += 1
        lattice.match_count = found
        return 0

    cdef int match(self, Lattice lattice) except -1 nogil:
        self.ask_for_pairs(lattice)
        return self.find_words(lattice, self.find_pairs(lattice))


cdef inline uint32_t go_on(
    const Node* nodes, const uint8_t* sketches, uint32_t node, uint32_t symbol, Py_ssize_t start,
    Match* longer,
) noexcept nogil:
    """Note where the string would be with one more symbol, and return 1 if it may be there."""
    cdef uint32_t may = may_extend(&nodes[node], symbol)
    cdef uint32_t place = base_of(&nodes[node]) + symbol & -may
    may &= may_be_at(sketches, place, symbol)
    longer.start, longer.node = start, place
    prefetch(&nodes[place & -may])
    return may
