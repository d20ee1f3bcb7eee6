"""The B/M/E/S lattice of one stretch of text, and its Viterbi decoder."""

cimport cython
from libc.stdlib cimport free

from hancut.kernels.base.memory cimport resize

# No sum of real scores reaches this, and a few of these added together cannot overflow.
cdef int64_t FORBIDDEN = -(<int64_t>1 << 58)
cdef int64_t[4] START_PENALTY = [0, 0, FORBIDDEN, FORBIDDEN]  # by Gap
cdef int64_t[4] INSIDE_PENALTY = [0, FORBIDDEN, 0, 0]

cdef enum:
    LONGEST = 1 << 30  # Match.start has 32 bits
    CACHE_LINE = 64


cdef inline void* carve(size_t* address, Py_ssize_t count, size_t size) noexcept nogil:
    """Take room for `count` items, the one at index 0 starting a cache line."""
    cdef size_t first = (address[0] + PAD * size | CACHE_LINE - 1) + 1
    address[0] = first + (count + PAD) * size
    return <void*>first


@cython.final
cdef class Lattice:
    def __dealloc__(self):
        free(self.block)
        free(self.matches)

    cdef size_t lay_out(self, size_t address, Py_ssize_t count) noexcept nogil:
        """Place the arrays from `address` on, and return where they end."""
        self.characters = <uint32_t*>carve(&address, count, sizeof(uint32_t))
        self.symbols = <uint16_t*>carve(&address, count, sizeof(uint16_t))
        self.shapes = <uint8_t*>carve(&address, count, sizeof(uint8_t))
        self.classes = <uint8_t*>carve(&address, count, sizeof(uint8_t))
        self.gaps = <uint8_t*>carve(&address, count, sizeof(uint8_t))
        self.pairs = <uint32_t*>carve(&address, count, sizeof(uint32_t))
        self.frontier = <Match*>carve(&address, count, sizeof(Match))
        self.rows = <Row*>carve(&address, count, sizeof(Row))
        self.scores = <Scores*>carve(&address, count, sizeof(Scores))
        self.back = <uint8_t*>carve(&address, count, sizeof(uint8_t))
        self.states = <uint8_t*>carve(&address, count, sizeof(uint8_t))
        self.joint_states = <uint16_t*>carve(&address, count, sizeof(uint16_t))
        self.folded = <uint32_t*>carve(&address, count, sizeof(uint32_t))
        self.starts = <uint32_t*>carve(&address, count, sizeof(uint32_t))
        self.plans = <Plan*>carve(&address, count, sizeof(Plan))
        self.in_known_word = <uint8_t*>carve(&address, count, sizeof(uint8_t))
        return address

    cdef int grow(self, Py_ssize_t length) except -1 nogil:
        """Make room for `length` characters. What the arrays held is lost."""
        if length > LONGEST:
            with gil:
                raise MemoryError("a single word of over a billion characters")
        self.capacity = 0
        resize(&self.block, self.lay_out(0, length) + CACHE_LINE)
        self.lay_out(<size_t>self.block, length)
        self.capacity = length
        return 0

    cdef void viterbi(self, const Transitions* transitions, int previous) noexcept nogil:
        """Fill `states` with the best path that obeys `gaps` and follows the state `previous`.

        Only the eight legal transitions are tried. A byte of `back` holds two bits a state: the
        state before it. So 0b11_00_01_10 reads S after S, E after B, M after M and B after E.
        """
        cdef const Transitions* t = transitions
        cdef const Scores* scores = self.scores
        cdef const uint8_t* gaps = self.gaps
        cdef uint8_t* back = self.back
        cdef uint8_t* states = self.states
        cdef const int32_t* first = t.to[previous]
        cdef int64_t b = first[0] + scores[0].of[0] + START_PENALTY[gaps[0]]
        cdef int64_t m = first[1] + scores[0].of[1] + INSIDE_PENALTY[gaps[0]]
        cdef int64_t e = first[2] + scores[0].of[2] + INSIDE_PENALTY[gaps[0]]
        cdef int64_t s = first[3] + scores[0].of[3] + START_PENALTY[gaps[0]]
        # Each state has two sources. All pay for the move from the first, and the second the rest.
        cdef int64_t s_to_b = t.to[3][0] - t.to[2][0], s_to_s = t.to[3][3] - t.to[2][3]
        cdef int64_t m_to_m = t.to[1][1] - t.to[0][1], m_to_e = t.to[1][2] - t.to[0][2]
        cdef int64_t sb, ss, mm, me
        cdef int64_t[4][4] into  # by Gap
        cdef int gap
        for gap in range(4):
            into[gap][0], into[gap][3] = t.to[2][0] + START_PENALTY[gap], t.to[2][3] + START_PENALTY[gap]
            into[gap][1], into[gap][2] = t.to[0][1] + INSIDE_PENALTY[gap], t.to[0][2] + INSIDE_PENALTY[gap]
        cdef Py_ssize_t i, length = self.length
        cdef unsigned int state
        for i in range(1, length):
            sb, ss, mm, me = s + s_to_b, s + s_to_s, m + m_to_m, m + m_to_e
            back[i] = 0b10_00_00_10 + (sb > e) + 4 * (mm > b) + 16 * (me > b) + 64 * (ss > e)
            b, m, e, s = (
                max(e, sb) + (scores[i].of[0] + into[gaps[i]][0]),
                max(b, mm) + (scores[i].of[1] + into[gaps[i]][1]),
                max(b, me) + (scores[i].of[2] + into[gaps[i]][2]),
                max(e, ss) + (scores[i].of[3] + into[gaps[i]][3]),
            )
        state = S if s > e else E
        for i in range(length - 1, 0, -1):
            states[i] = state
            state = (back[i] >> 2 * state) & 3
        states[0] = state

    cdef int64_t cut_cost(self, const Transitions* transitions, Py_ssize_t gap) noexcept nogil:
        """How much better joining scores than cutting, judged by the two characters at a gap."""
        if self.gaps[gap] != FREE:
            return 0
        cdef const Transitions* t = transitions
        cdef const int16_t* left = self.scores[gap - 1].of
        cdef const int16_t* right = self.scores[gap].of
        cdef int64_t b = left[0] + START_PENALTY[self.gaps[gap - 1]]
        cdef int64_t m = left[1] + INSIDE_PENALTY[self.gaps[gap - 1]]
        cdef int64_t e = left[2] + INSIDE_PENALTY[self.gaps[gap - 1]]
        cdef int64_t s = left[3] + START_PENALTY[self.gaps[gap - 1]]
        cdef int64_t going_on = INSIDE_PENALTY[self.gaps[gap + 1]]
        cdef int64_t ending = START_PENALTY[self.gaps[gap + 1]]
        cdef int64_t joining = max(
            max(b + t.to[0][1], m + t.to[1][1]) + right[1] + going_on,
            max(b + t.to[0][2], m + t.to[1][2]) + right[2] + ending,
        )
        cdef int64_t cutting = max(
            max(e + t.to[2][0], s + t.to[3][0]) + right[0] + going_on,
            max(e + t.to[2][3], s + t.to[3][3]) + right[3] + ending,
        )
        return joining - cutting
