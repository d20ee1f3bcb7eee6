"""The inner loop of the averaged structured perceptron (Collins 2002)."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from hancut.kernels.base.characters cimport Text, is_chinese, slice_of, text_of
from hancut.kernels.base.hashing cimport chance
from hancut.kernels.base.lattice cimport (
    FREE, LONGEST_MATCH, PAD, ROW_LANES, START, STATES, Lattice, Match,
)
from hancut.kernels.base.memory cimport resize
from hancut.kernels.cut.constraints cimport mark_gaps
from hancut.kernels.cut.scorer cimport (
    END_WEIGHTS, GAINS, PATTERN_LANES, REACH, TAIL_LANE, USED_LANES, Features, History, Scorer,
    features_at, head_anchor, head_row, sum_rows, tail_anchor,
)
from hancut.kernels.lexicon.alphabet cimport UNKNOWN_HAN
from hancut.kernels.lexicon.lexicon cimport OWN_WEIGHTS, Lexicon, Node, kind_of

cdef enum:
    # A gain sums some 30 weights, and far more only where many long words overlap.
    LARGEST_WEIGHT = 1000
    LARGEST_OWN_WEIGHT = 127

# The gains that raise one state's score by 1 against the others': start, alone, the next start.
cdef int8_t[STATES][3] GAINS_OF_STATE
GAINS_OF_STATE[:] = [[1, -1, 0], [-1, 1, -1], [0, -1, 1], [0, 1, 0]]

ctypedef fused Weight:
    int8_t
    int16_t


cdef inline void shift(
    Weight* weights, float* lags, const int8_t* errors, int count, int step, float clock
) noexcept:
    cdef int lane, moved, limit = LARGEST_OWN_WEIGHT if Weight is int8_t else LARGEST_WEIGHT
    for lane in range(count):
        moved = min(max(weights[lane] + step * errors[lane], -limit), limit)
        lags[lane] += clock * (moved - weights[lane])
        weights[lane] = moved


@cython.final
cdef class Learner:
    """Updates the arrays that `scorer` reads, and keeps what their average needs."""

    cdef public int margin
    cdef public int shared_step, symbol_step, string_step  # by how general a feature is
    cdef public double string_dropout, symbol_dropout
    cdef readonly double clock
    cdef Scorer scorer
    cdef Lattice lattice
    cdef str corpus
    cdef const int64_t[::1] bounds
    cdef const uint8_t[::1] gold_gaps, folds
    cdef const uint8_t[:, ::1] fold_kinds
    cdef const uint32_t[::1] numbers
    cdef float[:, ::1] row_lags, own_lags
    cdef double[STATES + 1][STATES] transition_lags
    cdef uint8_t[::1] gold, rule_gaps
    cdef int8_t[::1] errors
    cdef Node* views  # the sentence's strings as its fold sees them, less what is dropped
    cdef uint32_t[::1] viewed  # the node that each view may teach, or NO_NODE
    cdef uint64_t random

    def __cinit__(
        self, Scorer scorer, const uint32_t[::1] numbers, float[:, ::1] row_lags,
        float[:, ::1] own_lags, str corpus, const int64_t[::1] bounds,
        const uint8_t[::1] gold_gaps, const uint8_t[::1] folds, const uint8_t[:, ::1] fold_kinds,
        uint64_t seed,
    ):
        """Sentence i is corpus[bounds[i]:bounds[i + 1]] and sees the kinds fold_kinds[folds[i]].

        Those and `own_lags` go by the `numbers` of the nodes' strings. The average of the weights
        so far is weights - lags / clock.
        """
        cdef Py_ssize_t i, longest = 0
        self.scorer, self.numbers, self.row_lags, self.own_lags = scorer, numbers, row_lags, own_lags
        self.corpus, self.bounds, self.gold_gaps = corpus, bounds, gold_gaps
        self.folds, self.fold_kinds = folds, fold_kinds
        self.lattice, self.random, self.clock = Lattice(), seed, 1
        for i in range(len(bounds) - 1):
            longest = max(longest, bounds[i + 1] - bounds[i])
        self.gold, self.rule_gaps = bytearray(longest + 1), bytearray(longest + 1)
        self.errors = memoryview(bytearray(GAINS * (longest + 2 * PAD))).cast("b")
        self.viewed = memoryview(bytearray(sizeof(uint32_t) * LONGEST_MATCH * (longest + PAD))).cast("I")
        resize(&self.views, len(self.viewed) * sizeof(Node))

    def __dealloc__(self):
        free(self.views)

    def average_transitions(self):
        return [
            self.scorer.transitions.to[before][state]
            - self.transition_lags[before][state] / self.clock
            for before in range(STATES + 1)
            for state in range(STATES)
        ]

    def learn(self, const int64_t[::1] sentences):
        """Train on these sentences in order."""
        cdef Py_ssize_t i
        for i in range(len(sentences)):
            load(self.scorer.lexicon, self.lattice, self.corpus, &self.bounds[sentences[i]])
            self.score(&self.fold_kinds[self.folds[sentences[i]], 0])
            self.decode_both(sentences[i])
            if self.find_errors():
                self.update()
            self.clock += 1
            PyErr_CheckSignals()

    cdef inline uint32_t view(self, uint32_t node, const uint8_t* kinds, uint32_t at) noexcept:
        self.views[at], self.viewed[at] = self.scorer.lexicon.nodes[node], node
        self.views[at].link = kinds[self.numbers[node]]
        if chance(&self.random, self.string_dropout):
            memset(self.views[at].weights, 0, OWN_WEIGHTS)
            self.viewed[at] = 0
        return at

    cdef void score(self, const uint8_t* kinds) noexcept:
        """Hide some evidence, so that the rest learns to cope with words never seen."""
        cdef Lattice lattice = self.lattice
        cdef Py_ssize_t i, pairs = lattice.length + 2 * REACH
        for i in range(-REACH, lattice.length + REACH):
            lattice.pairs[i] = self.view(lattice.pairs[i], kinds, REACH + i)
        for i in range(lattice.match_count):
            lattice.matches[i].node = self.view(lattice.matches[i].node, kinds, pairs + i)
        for i in range(lattice.length):
            if chance(&self.random, self.symbol_dropout) and is_chinese(lattice.classes[i]):
                lattice.symbols[i] = UNKNOWN_HAN
        self.scorer.start_rows(lattice)
        self.scorer.add_pairs(lattice, self.views)
        self.scorer.add_words(lattice, self.views)
        for i in range(-REACH, lattice.length + REACH):
            lattice.pairs[i] = self.viewed[REACH + i]
        for i in range(lattice.match_count):
            lattice.matches[i].node = self.viewed[pairs + i]
        if self.scorer.overflow:
            self.scorer.add_overflow(lattice)
        sum_rows(lattice.rows, lattice.length, lattice.scores)

    cdef void decode_both(self, Py_ssize_t sentence) noexcept:
        """Put the best path that fits the labels in `gold`, and its best rival on the lattice."""
        cdef Lattice lattice = self.lattice
        cdef const uint8_t* labels = &self.gold_gaps[self.bounds[sentence]]
        cdef Py_ssize_t i
        cdef uint8_t rule
        for i in range(lattice.length):
            rule = lattice.gaps[i]
            if labels[i] != FREE:
                lattice.gaps[i] = labels[i]
                # No weight can overrule a rule, so a label that does is not a mistake to learn from.
                rule = rule if rule == FREE else labels[i]
            self.rule_gaps[i] = rule
        lattice.viterbi(&self.scorer.transitions, START)
        memcpy(&self.gold[0], lattice.states, lattice.length)
        for i in range(lattice.length):
            if labels[i] != FREE and (i + 1 == lattice.length or labels[i + 1] != FREE):
                lattice.scores[i].of[self.gold[i]] -= self.margin
        memcpy(lattice.gaps, &self.rule_gaps[0], lattice.length)
        lattice.viterbi(&self.scorer.transitions, START)

    cdef inline void shift_transition(self, const uint8_t* path, Py_ssize_t i, int step) noexcept:
        cdef int before = path[i - 1] if i else START
        self.scorer.transitions.to[before][path[i]] += step
        self.transition_lags[before][path[i]] += self.clock * step

    cdef bint find_errors(self) noexcept:
        """Fill `errors` with how each gain should move, and correct the transitions."""
        cdef const uint8_t* gold = &self.gold[0]
        cdef const uint8_t* rival = self.lattice.states
        cdef int8_t* errors = &self.errors[GAINS * PAD]
        cdef Py_ssize_t i, lane, length = self.lattice.length
        cdef bint erred = False
        memset(&self.errors[0], 0, GAINS * (length + 2 * PAD))
        for i in range(length):
            if gold[i] != rival[i] or i and gold[i - 1] != rival[i - 1]:
                erred = True
                self.shift_transition(gold, i, self.shared_step)
                self.shift_transition(rival, i, -self.shared_step)
                for lane in range(3):
                    errors[GAINS * i + lane] += (
                        GAINS_OF_STATE[gold[i]][lane] - GAINS_OF_STATE[rival[i]][lane]
                    )
        errors[0] = errors[GAINS * length] = 0  # A line's ends are always cut.
        return erred

    cdef inline const int8_t* errors_at(self, Py_ssize_t anchor) noexcept:
        """The errors under the row that is anchored here, or NULL if there are none."""
        cdef const int8_t* errors = &self.errors[GAINS * (PAD + anchor - REACH)]
        cdef int8_t any_error = 0
        cdef int lane
        for lane in range(USED_LANES):
            any_error |= errors[lane]
        return errors if any_error else NULL

    cdef inline void shift_row(self, size_t row, const int8_t* errors, int count, int step) noexcept:
        cdef int16_t* weights = <int16_t*>self.scorer.rows[row].of
        shift(weights, &self.row_lags[row, 0], errors, count, step, self.clock)

    cdef inline void shift_own(self, uint32_t node, int first, const int8_t* errors, int count) noexcept:
        cdef int8_t* weights = <int8_t*>self.scorer.lexicon.nodes[node].weights
        cdef float* lags = &self.own_lags[self.numbers[node], 0]
        if self.numbers[node]:
            shift(weights + first, lags + first, errors, count, self.string_step, self.clock)

    cdef void update(self) noexcept:
        cdef Lattice lattice = self.lattice
        cdef History history = History(0, 0)
        cdef Features features
        cdef const int8_t* errors
        cdef const Node* view = self.views
        cdef Py_ssize_t i
        for i in range(-REACH, lattice.length + REACH):
            features = features_at(lattice.symbols, lattice.shapes, i, &history)
            errors = self.errors_at(i)
            if errors:
                self.shift_row(features.symbol, errors, USED_LANES, self.symbol_step)
                self.shift_row(features.shapes, errors, PATTERN_LANES, self.shared_step)
                self.shift_row(features.repeats, errors, PATTERN_LANES, self.shared_step)
                if kind_of(view):
                    self.shift_row(head_row(kind_of(view), 2), errors, OWN_WEIGHTS, self.shared_step)
                self.shift_own(lattice.pairs[i], 0, errors, OWN_WEIGHTS)
            view += 1
        for i in range(lattice.match_count):
            self.update_word(lattice.matches[i], kind_of(view + i))

    cdef void update_word(self, Match match, size_t kind) noexcept:
        cdef const int8_t* head = self.errors_at(head_anchor(match))
        cdef const int8_t* tail = self.errors_at(tail_anchor(match))
        cdef size_t row = head_row(kind, match.length)
        if head:
            self.shift_own(match.node, 0, head, END_WEIGHTS)
            if kind:
                self.shift_row(row, head, USED_LANES, self.shared_step)
        if tail:
            self.shift_own(match.node, OWN_WEIGHTS - END_WEIGHTS, tail + TAIL_LANE, END_WEIGHTS)
            if kind and match.length > 3:  # The head of a shorter word reaches past its end.
                self.shift_row(row + 1, tail, USED_LANES, self.shared_step)


cdef int load(Lexicon lexicon, Lattice lattice, str corpus, const int64_t* bounds) except -1:
    cdef Text text = slice_of(text_of(corpus), bounds[0], bounds[1])
    lexicon.alphabet.load(lattice, text, 0, text.length, False)
    mark_gaps(lattice)
    return lexicon.match(lattice)


def count_occurrences(
    Lexicon lexicon, const uint32_t[::1] numbers, str corpus, const int64_t[::1] bounds,
    const uint8_t[::1] folds, int32_t[:, ::1] counts,
):
    """Count each string, word or not, in counts[fold of the sentence, number of the string]."""
    cdef Lattice lattice = Lattice()
    cdef Py_ssize_t sentence, i
    cdef int32_t* row
    for sentence in range(len(folds)):
        load(lexicon, lattice, corpus, &bounds[sentence])
        row = &counts[folds[sentence], 0]
        for i in range(lattice.length + 1):
            row[numbers[lattice.pairs[i]]] += 1
        for i in range(lattice.match_count):
            row[numbers[lattice.matches[i].node]] += 1
        PyErr_CheckSignals()
