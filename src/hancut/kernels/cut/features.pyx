"""Fills a lattice with a model's scores. features.pxd describes the tables."""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memcpy

from hancut.kernels.base.lattice cimport Prefix
from hancut.kernels.base.memory cimport prefetch, resize
from hancut.kernels.lexicon.packing cimport (
    Node, Walk, extend_hash, is_child, may_extend, probe, start_walk,
)

from hancut.errors import ModelError


class Layout:
    """The constants that training needs to lay tables out as the kernels read them."""

    kind_bits = KIND_BITS
    symbol_rows = SYMBOL_ROWS
    largest_weight = LARGEST_WEIGHT
    longest_match = LONGEST_MATCH


cdef inline void add(Scores* total, const Scores* row) noexcept nogil:
    cdef Scores left = total[0], right = row[0]  # Copies let the compiler add them as vectors.
    cdef int state
    for state in range(4):
        left.of[state] += right.of[state]
    total[0] = left


cdef inline void prefetch_node(const Node* node) noexcept nogil:
    prefetch(node)
    prefetch(&node.children)  # Some nodes straddle two cache lines.


cdef int magnitude(const int16_t* weights, Py_ssize_t count) noexcept:
    cdef int16_t low = 0, high = 0
    cdef Py_ssize_t i
    for i in range(count):
        low, high = min(low, weights[i]), max(high, weights[i])
    return max(-low, <int>high)


cdef int check_entries(const Node* nodes, Py_ssize_t count, Py_ssize_t rows) except -1:
    cdef uint32_t entry = 0
    cdef Py_ssize_t i
    for i in range(count):
        entry = max(entry, nodes[i].entry)
    if <Py_ssize_t>string_rows(entry) + 4 > rows:
        raise ModelError("the trie points outside the weights")
    return 0


@cython.final
cdef class Scorer:
    def __cinit__(
        self,
        Alphabet alphabet not None,
        const uint32_t[::1] nodes not None,
        const uint16_t[::1] pilots not None,
        const int16_t[::1] weights not None,
        const int32_t[::1] transitions not None,
    ):
        cdef Py_ssize_t i, rows = len(weights) // 4, strings = SYMBOL_ROWS + 5 * alphabet.size
        cdef Py_ssize_t slots = len(nodes) // 3 - alphabet.size
        if len(nodes) % 3 or min(slots, len(pilots)) < 1 or rows < strings or len(transitions) != 20:
            raise ModelError("the scoring tables have the wrong sizes")
        self.alphabet, self.buffers = alphabet, (nodes, pilots, weights)
        self.trie = PackedTrie(<const Node*>&nodes[0], &pilots[0], alphabet.size, slots, len(pilots))
        self.weights = <const Scores*>&weights[0]
        memcpy(&self.transitions, &transitions[0], sizeof(Transitions))
        check_entries(self.trie.nodes, len(nodes) // 3, rows)
        for i in range(20):
            if not -(1 << 16) < transitions[i] < 1 << 16:
                raise ModelError("a transition score is out of range")

        cdef const int16_t* flat = &weights[0]
        cdef int own = 0, context = max(
            magnitude(flat, 4 * SYMBOL_ROWS), magnitude(flat + 4 * strings, 4 * (rows - strings))
        )
        for i in range(4 * SYMBOL_ROWS, 4 * strings, 20):
            own = max(own, magnitude(flat + i + 8, 4))
            context = max(context, magnitude(flat + i, 8), magnitude(flat + i + 12, 8))
        self.uses_context = context > 0
        if self.uses_context and max(own, context) > LARGEST_WEIGHT:
            raise ModelError("the weights are so large that their sums could overflow")

    cdef int match(self, Lattice lattice) except -1 nogil:
        """Find every string of the trie in the text.

        All positions go down the trie together, one level a pass, and those that fail drop out
        without a branch. The lookups of a pass are independent, so their cache misses overlap.
        """
        cdef PackedTrie trie = self.trie
        cdef const Scores* weights = self.weights
        cdef const uint16_t* symbols = lattice.symbols
        cdef uint32_t* pair_nodes = lattice.pair_nodes
        cdef uint32_t* pair_entries = lattice.pair_entries
        cdef Prefix* frontier = lattice.frontier
        cdef Match* matches
        cdef const Node* node
        cdef Prefix prefix
        cdef Walk walk
        cdef Py_ssize_t i, walking, alive = 0, found = 0, first = -lattice.lead - 1
        cdef uint32_t hit, symbol, entry
        cdef int32_t length
        pair_entries[-lattice.lead - 2] = pair_entries[lattice.length] = 0
        for i in range(first, lattice.length):
            walk = probe(&trie, start_walk(symbols[i]), symbols[i + 1])
            pair_nodes[i] = walk.node
            prefetch_node(&trie.nodes[walk.node])
        for i in range(first, lattice.length):
            node = &trie.nodes[pair_nodes[i]]
            hit = is_child(node, symbols[i], symbols[i + 1])
            walk.hashed = extend_hash(start_walk(symbols[i]).hashed, symbols[i + 1])
            frontier[alive] = Prefix(walk.hashed, pair_nodes[i], i)
            alive += hit & may_extend(node, symbols[i + 2])
            pair_nodes[i] &= -hit
            pair_entries[i] = entry = node.entry & -hit
            prefetch(&weights[string_rows(entry)])
        for length in range(3, LONGEST_MATCH + 1):
            if alive == 0:
                break
            if found + alive > lattice.match_capacity:
                resize(&lattice.matches, 2 * (found + alive) * sizeof(Match))
                lattice.match_capacity = 2 * (found + alive)
            matches = lattice.matches
            walking, alive = alive, 0
            for i in range(walking):
                prefix = frontier[i]
                symbol = symbols[prefix.start + length - 1]
                walk = probe(&trie, Walk(prefix.hashed, prefix.node), symbol)
                prefetch_node(&trie.nodes[walk.node])
            for i in range(walking):
                prefix = frontier[i]
                symbol = symbols[prefix.start + length - 1]
                walk = probe(&trie, Walk(prefix.hashed, prefix.node), symbol)
                node = &trie.nodes[walk.node]
                hit = is_child(node, prefix.node, symbol)
                matches[found] = Match(prefix.start, walk.node, node.entry, length)
                prefetch(&weights[string_rows(node.entry & -hit)])
                found += hit & (node.entry != 0)
                frontier[alive] = Prefix(walk.hashed, walk.node, prefix.start)
                alive += hit & may_extend(node, symbols[prefix.start + length])
        lattice.match_count = found
        return 0

    cdef void add_up(self, Lattice lattice) noexcept nogil:
        cdef const Scores* weights = self.weights
        cdef const uint16_t* symbols = lattice.symbols
        cdef const uint8_t* shapes = lattice.shapes
        cdef const uint32_t* pair_entries = lattice.pair_entries
        cdef Scores* scores = lattice.scores
        cdef size_t[LOCAL_FEATURES] rows
        cdef Feature[MOST_MATCH_FEATURES] features
        cdef Scores total
        cdef Py_ssize_t i
        cdef int k
        for i in range(lattice.length):
            local_features(symbols, shapes, pair_entries, i, rows)
            total = weights[rows[0]]
            for k in range(1, LOCAL_FEATURES):
                add(&total, &weights[rows[k]])
            scores[i] = total
        for i in range(lattice.match_count):
            for k in range(match_features(lattice.matches[i], features)):
                add(&scores[features[k].position], &weights[features[k].row])

    cdef int score(self, Lattice lattice) except -1 nogil:
        cdef Py_ssize_t i
        if self.uses_context:
            self.match(lattice)
            self.add_up(lattice)
        else:
            for i in range(lattice.length):
                lattice.scores[i] = self.weights[SYMBOL_ROWS + 5 * lattice.symbols[i] + 2]
        return 0
