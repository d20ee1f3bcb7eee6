"""Turns the scoring tables of format 1 into today's, which give every path the same rank.

Format 1 has rows of four scores, one for each of B, M, E and S. In this order, there are
    5 rows a kind     for the characters before a word, first, last, after, and inside
    1 row a trigram of shapes
    1 row a pattern of repeats
    5 rows a symbol   for when it stands at -2, -1, 0, +1 and +2
    4 rows a string   for the characters before it, first, last and after
A node's entry is (its string's first row / 4) << 8 | its kind.
"""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from hancut.kernels.base.lattice cimport LONGEST_MATCH, B, E, M, Row, S, Scores
from hancut.kernels.cut.scorer cimport (
    END_WEIGHTS, GAINS, REACH, REPEAT_PATTERNS, REPEAT_ROWS, SHAPE_PATTERNS, SHAPE_ROWS, SYMBOL_ROWS,
    TAIL_LANE, Overflow, head_row,
)
from hancut.kernels.lexicon.lexicon cimport OVERFLOWS, OWN_WEIGHTS, WEIGHTED, Node

from hancut.errors import ModelError
from hancut.kernels.base.pages import large_memory
from hancut.kernels.lexicon.packing import pack_trie

cdef enum:
    BEFORE, FIRST, LAST, AFTER, INSIDE, ROWS_A_KIND

cdef enum:
    ROWS_A_STRING = 4
    ROWS_A_SYMBOL = 5
    KIND_BITS = 8
    KINDS_A_LENGTH = 60
    LONGEST_BAND = 5  # Longer words share its kinds.
    OLD_SHAPE_ROWS = ROWS_A_KIND << KIND_BITS
    OLD_REPEAT_ROWS = OLD_SHAPE_ROWS + SHAPE_PATTERNS
    OLD_SYMBOL_ROWS = OLD_REPEAT_ROWS + 32

cdef struct OldNode:
    uint32_t parent, entry
    uint16_t label, children


cdef void add_gains(int16_t* lanes, Py_ssize_t character, Scores scores) noexcept:
    """Add the gains that rank a character's states as `scores` does."""
    cdef int b = scores.of[<int>B], m = scores.of[<int>M], e = scores.of[<int>E]
    lanes += GAINS * character
    lanes[0] += b - m
    lanes[1] += scores.of[<int>S] - b - e + m
    lanes[2] += e - m


cdef void convert_kinds(const Scores* old, Row* rows) noexcept:
    cdef Py_ssize_t length, kind, at
    cdef const Scores* source
    cdef Row* head
    for length in range(2, LONGEST_MATCH + 1):
        for kind in range(1, KINDS_A_LENGTH):
            source = old + ROWS_A_KIND * ((min(length, LONGEST_BAND) - 2) * KINDS_A_LENGTH + kind)
            head = rows + head_row(kind, length)
            for at in range(length + 2):  # from the character before the word to the one after
                place = at if at <= FIRST else INSIDE if at < length else LAST + at - length
                if at <= 2 * REACH:
                    add_gains(head.of, at, source[<int>place])
                else:
                    add_gains(head[1].of, at - length + TAIL_LANE // GAINS, source[<int>place])


cdef void convert_context(const Scores* old, Row* rows, Py_ssize_t symbols) noexcept:
    cdef Py_ssize_t i, at, repeats
    for i in range(SHAPE_PATTERNS):
        add_gains(rows[SHAPE_ROWS + i].of, 1, old[OLD_SHAPE_ROWS + i])
    for i in range(REPEAT_PATTERNS):  # The same five comparisons, in another order.
        repeats = (i >> 4 & 1) | (i >> 2 & 1) << 1 | (i >> 5 & 1) << 2 | (i & 2) << 2 | (i & 8) << 1
        add_gains(rows[REPEAT_ROWS + i].of, 0, old[OLD_REPEAT_ROWS + repeats])
    for i in range(symbols):
        for at in range(ROWS_A_SYMBOL):
            add_gains(
                rows[SYMBOL_ROWS + i].of, 2 * REACH - at, old[OLD_SYMBOL_ROWS + ROWS_A_SYMBOL * i + at]
            )


cdef void convert_string(const Scores* old, bint is_pair, Node* node, Overflow* overflow) noexcept:
    cdef Overflow gains
    cdef bint fits = is_pair
    cdef int lane
    memset(&gains, 0, sizeof(gains))
    cdef int16_t* tail = gains.of + (2 * GAINS if is_pair else END_WEIGHTS)
    add_gains(gains.of, 0, old[<int>BEFORE])
    add_gains(gains.of, 1, old[<int>FIRST])
    add_gains(tail, 0, old[<int>LAST])
    add_gains(tail, 1, old[<int>AFTER])
    for lane in range(OWN_WEIGHTS):
        fits &= gains.of[lane] == <int8_t>gains.of[lane]
    if fits:
        for lane in range(OWN_WEIGHTS):
            node.weights[lane] = <int8_t>gains.of[lane]
    else:
        overflow[0] = gains
        node.link |= OVERFLOWS


def convert_tables(
    const uint32_t[::1] packed not None, const int16_t[::1] weights not None, Py_ssize_t symbols,
    bint is_counted,
):
    """Return the tables that replace format 1's nodes and weights."""
    cdef Py_ssize_t i, row, count = packed.nbytes // sizeof(OldNode)
    cdef Py_ssize_t row_count = weights.nbytes // sizeof(Scores)
    if not 0 < symbols < count or row_count < OLD_SYMBOL_ROWS + ROWS_A_SYMBOL * symbols:
        raise ModelError("the scoring tables have the wrong sizes")
    cdef const OldNode* old_nodes = <const OldNode*>&packed[0]
    cdef const Scores* old = <const Scores*>&weights[0]
    cdef uint32_t[::1] parents = blank(count * sizeof(uint32_t), "I"), labels = parents.copy()
    for i in range(count):
        parents[i], labels[i] = old_nodes[i].parent, old_nodes[i].label
    roots, node_bytes, placed = pack_trie(parents, labels, symbols)
    tables = {"roots": roots, "nodes": node_bytes}
    cdef uint8_t[::1] memory = node_bytes
    cdef const uint32_t[::1] places = placed
    cdef Node* nodes = <Node*>&memory[0]
    cdef int16_t[::1] table, overflow
    if is_counted:
        table = tables["emissions"] = blank(symbols * sizeof(Scores), "h")
        for i in range(symbols):
            (<Scores*>&table[0])[i] = old[OLD_SYMBOL_ROWS + ROWS_A_SYMBOL * i + REACH]
    else:
        table = tables["weights"] = blank((SYMBOL_ROWS + symbols) * sizeof(Row), "h")
        overflow = tables["overflow"] = blank(len(memory) // sizeof(Node) * sizeof(Overflow), "h")
        convert_kinds(old, <Row*>&table[0])
        convert_context(old, <Row*>&table[0], symbols)
    for i in range(symbols, count):
        row = (old_nodes[i].entry >> KIND_BITS) * ROWS_A_STRING
        if row + ROWS_A_STRING > row_count:
            raise ModelError("the trie points outside the weights")
        if places[i] and old_nodes[i].entry:
            nodes[places[i]].link |= WEIGHTED | <uint8_t>old_nodes[i].entry % KINDS_A_LENGTH
            if row and not is_counted:
                convert_string(
                    old + row, parents[i] < symbols, nodes + places[i], <Overflow*>&overflow[0] + places[i]
                )
    return tables


cdef object blank(size_t size, str item_type):
    return large_memory(size).cast(item_type)
