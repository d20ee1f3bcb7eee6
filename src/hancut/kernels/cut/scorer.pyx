"""Fills a lattice with a model's scores. scorer.pxd describes the tables."""

cimport cython
from libc.stdint cimport int8_t, int32_t
from libc.string cimport memcpy

from hancut.kernels.base.lattice cimport ROW_LANES, B, E, M, S
from hancut.kernels.lexicon.lexicon cimport OVERFLOWS, OWN_WEIGHTS, kind_of

from hancut.errors import ModelError


class Layout:
    """The constants that training needs to lay tables out as the kernels read them."""

    lanes, symbol_rows, overflow_lanes = ROW_LANES, SYMBOL_ROWS, 2 * END_WEIGHTS
    anchor_lane = GAINS * REACH


# A whole node is read as a row of bytes, and these keep the lanes that are wanted of it.
cdef Row OF_PAIR, OF_HEAD, OF_TAIL, NOTHING
cdef int lane
for lane in range(ROW_LANES):
    OF_PAIR.of[lane] = -(lane < OWN_WEIGHTS)
    OF_HEAD.of[lane] = -(lane < END_WEIGHTS)
    OF_TAIL.of[lane] = -(OWN_WEIGHTS - END_WEIGHTS <= lane < OWN_WEIGHTS)


cdef inline void add(Row* total, const Row* row) noexcept nogil:
    cdef Row sums
    cdef int lane
    for lane in range(ROW_LANES):
        sums.of[lane] = total.of[lane] + row.of[lane]
    total[0] = sums


cdef inline void add_string_row(
    Row* total, const Row* shared, const Node* node, const Row* wanted
) noexcept nogil:
    cdef Row sums
    cdef int lane
    for lane in range(ROW_LANES):
        sums.of[lane] = (
            total.of[lane] + shared.of[lane] + ((<const int8_t*>node)[lane] & wanted.of[lane])
        )
    total[0] = sums


cdef inline void add_word(
    const Row* weights, const Node* word, Match match, Row* rows
) noexcept nogil:
    cdef const Row* by_kind = weights + head_row(kind_of(word), match.length)
    add_string_row(rows + head_anchor(match), by_kind, word, &OF_HEAD)
    add(rows + tail_anchor(match), by_kind + 1)
    add_string_row(rows + tail_anchor(match) + 1, &NOTHING, word, &OF_TAIL)


cdef void add_string(Scorer scorer, Match match, Row* rows) noexcept nogil:
    """Add all that one long word contributes."""
    add_word(scorer.rows, &scorer.lexicon.nodes[match.node], match, rows)
    if scorer.overflow:
        add_overflow_of(scorer, match, rows)


cdef inline void add_overflow_of(Scorer scorer, Match match, Row* rows) noexcept nogil:
    if not scorer.lexicon.nodes[match.node].link & OVERFLOWS:
        return
    cdef const int16_t* weights = <const int16_t*>&scorer.overflow[match.node]
    cdef int16_t* head = rows[head_anchor(match)].of
    cdef int16_t* tail = (
        &rows[tail_anchor(match)].of[TAIL_LANE] if match.length > 2 else head + END_WEIGHTS
    )
    cdef int lane
    for lane in range(END_WEIGHTS):
        head[lane] += weights[lane]
        tail[lane] += weights[END_WEIGHTS + lane]


cdef inline int16_t gain_at(const Row* rows, int lane) noexcept nogil:
    """Sum a character's gain over the five rows around it, where it lies ever further left."""
    return (
        (rows - 2).of[8 + lane] + (rows - 1).of[6 + lane] + rows[0].of[4 + lane]
        + rows[1].of[2 + lane] + rows[2].of[lane]
    )


cdef void sum_rows(const Row* rows, Py_ssize_t length, Scores* scores) noexcept nogil:
    """Turn gains into the states' scores. The two characters at a gap share the gain of a cut."""
    cdef int16_t opening = 0, closing, start
    cdef Py_ssize_t i
    for i in range(length):
        start = gain_at(rows + i + 1, 0) + rows[i - 2].of[USED_LANES - 1] if i + 1 < length else 0
        closing = start >> 1
        scores[i].of[<int>B], scores[i].of[<int>M], scores[i].of[<int>E] = opening, 0, closing
        scores[i].of[<int>S] = opening + closing + gain_at(rows + i, 1)
        opening = start - closing


@cython.final
cdef class Scorer:
    def __cinit__(
        self,
        Lexicon lexicon not None,
        const int32_t[::1] transitions not None,
        const int16_t[::1] weights not None,
        bint is_counted,
        const int16_t[::1] overflow=None,
    ):
        """`weights` holds a counted HMM's Scores, one a symbol, or else the table of rows."""
        cdef Py_ssize_t i, symbols = lexicon.alphabet.size
        cdef size_t size = (
            symbols * sizeof(Scores) if is_counted else (SYMBOL_ROWS + symbols) * sizeof(Row)
        )
        if (
            weights.nbytes != size
            or transitions.nbytes != sizeof(Transitions)
            or overflow is not None and overflow.nbytes != lexicon.size * sizeof(Overflow)
        ):
            raise ModelError("the scoring tables have the wrong sizes")
        for i in range(len(transitions)):
            if not -(1 << 16) < transitions[i] < 1 << 16:
                raise ModelError("a transition score is out of range")
        self.lexicon, self.alphabet, self.buffers = lexicon, lexicon.alphabet, (weights, overflow)
        memcpy(&self.transitions, &transitions[0], sizeof(Transitions))
        if is_counted:
            self.emissions = <const Scores*>&weights[0]
        else:
            self.rows = <const Row*>&weights[0]
        if overflow is not None and not is_counted:
            self.overflow = <const Overflow*>&overflow[0]

    cdef void start_rows(self, Lattice lattice) noexcept nogil:
        cdef const Row* weights = self.rows
        cdef const uint16_t* symbols = lattice.symbols
        cdef const uint8_t* shapes = lattice.shapes
        cdef Row* rows = lattice.rows
        cdef History history = History(0, 0)
        cdef Features features
        cdef Row total
        cdef Py_ssize_t i
        cdef int lane
        for i in range(-REACH, lattice.length + REACH):
            features = features_at(symbols, shapes, i, &history)
            for lane in range(ROW_LANES):
                total.of[lane] = (
                    weights[features.symbol].of[lane] + weights[features.shapes].of[lane]
                    + weights[features.repeats].of[lane]
                )
            rows[i] = total

    cdef void add_pairs(self, Lattice lattice, const Node* nodes) noexcept nogil:
        cdef const Row* weights = self.rows
        cdef const uint32_t* pairs = lattice.pairs
        cdef Row* rows = lattice.rows
        cdef Py_ssize_t i
        for i in range(-min(lattice.lead, REACH), lattice.length + 1):
            add_string_row(rows + i, weights + head_row(kind_of(&nodes[pairs[i]]), 2), &nodes[pairs[i]], &OF_PAIR)

    cdef void add_words(self, Lattice lattice, const Node* nodes) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(lattice.match_count):
            add_word(self.rows, &nodes[lattice.matches[i].node], lattice.matches[i], lattice.rows)

    cdef void add_overflow(self, Lattice lattice) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(-REACH, lattice.length + REACH):
            add_overflow_of(self, Match(i - 1, 2, lattice.pairs[i]), lattice.rows)
        for i in range(lattice.match_count):
            add_overflow_of(self, lattice.matches[i], lattice.rows)

    cdef void start_scores(self, Lattice lattice) noexcept nogil:
        if not self.emissions:
            self.lexicon.ask_for_pairs(lattice)
            self.start_rows(lattice)

    cdef int finish_scores(self, Lattice lattice) except -1 nogil:
        cdef const uint16_t* symbols = lattice.symbols
        cdef Scores* scores = lattice.scores
        cdef Py_ssize_t i
        if self.emissions:
            for i in range(lattice.length):
                scores[i] = self.emissions[symbols[i]]
            return 0
        cdef Py_ssize_t alive = self.lexicon.find_pairs(lattice)
        self.add_pairs(lattice, self.lexicon.nodes)
        self.lexicon.find_words(lattice, alive)
        self.add_words(lattice, self.lexicon.nodes)
        if self.overflow:
            self.add_overflow(lattice)
        sum_rows(lattice.rows, lattice.length, scores)
        return 0
