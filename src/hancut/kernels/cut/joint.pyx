"""Viterbi over joint states such as B+n, with each character limited to its plausible ones."""

cimport cython
from libc.stdlib cimport free

from hancut.kernels.base.lattice cimport allows, ends_word, starts_word
from hancut.kernels.base.memory cimport resize

from hancut.errors import ModelError

cdef enum:
    MOST_CANDIDATES = 128

BLANK_TAGS = ("x", "w", "PU", "PUNCT")

cdef int64_t UNREACHED = -(<int64_t>1 << 60)

# The states reached at one character that end a word, or that leave it open.
cdef struct Front:
    int count
    int64_t score[MOST_CANDIDATES]
    uint16_t state[MOST_CANDIDATES]
    uint8_t index[MOST_CANDIDATES]  # among the character's candidates


cdef inline void push(Front* front, int64_t score, int state, int index) noexcept nogil:
    front.score[front.count] = score
    front.state[front.count] = state
    front.index[front.count] = index
    front.count += 1


@cython.final
cdef class JointDecoder:
    def __cinit__(
        self,
        Py_ssize_t symbols,
        tuple tags,
        const uint32_t[::1] bounds not None,
        const uint16_t[::1] candidates not None,
        const int16_t[::1] emissions not None,
        const int16_t[::1] transitions not None,
    ):
        cdef Py_ssize_t symbol, i, states = 4 * len(tags)
        self.blank_tag = [*[tags.index(tag) for tag in BLANK_TAGS if tag in tags], 0][0]
        self.tag_count, self.bounds, self.candidates = len(tags), bounds, candidates
        self.emissions, self.transitions = emissions, transitions
        if (
            states >= 1 << 16
            or len(bounds) != symbols + 1
            or len(candidates) != len(emissions)
            or len(transitions) != states * (states + 1)
        ):
            raise ModelError("the joint tables have the wrong sizes")
        for symbol in range(symbols):
            if not (
                <Py_ssize_t>bounds[symbol] + 4 <= bounds[symbol + 1] <= len(candidates)
                and bounds[symbol + 1] - bounds[symbol] <= MOST_CANDIDATES
            ):
                raise ModelError("a character has too few or too many joint states")
            for i in range(bounds[symbol], bounds[symbol + 1]):
                if candidates[i] >= states:
                    raise ModelError("a joint state is out of range")
            # With the four states of tag 0 everywhere, some path obeys any constraints.
            for i in range(4):
                if candidates[bounds[symbol] + i] != i:
                    raise ModelError("a character lacks the fallback tag")

    cdef int viterbi(self, Lattice lattice, int previous) except -1 nogil:
        """Fill the lattice's `joint_states`, and its `states` with their B/M/E/S part.

        `previous` is the joint state before the first character, or -1 at the start of a line.
        If it leaves a word open, it must have the fallback tag.
        """
        cdef Front[2][2] fronts  # [which character][whether the word has ended]
        cdef Front* source
        cdef const int16_t* into
        cdef uint8_t* back = NULL
        cdef Py_ssize_t i, first, offset = 0, states = 4 * self.tag_count
        cdef int k, j, count, state, best_at, now
        cdef int64_t best, score
        for i in range(lattice.length):
            offset += self.bounds[lattice.symbols[i] + 1] - self.bounds[lattice.symbols[i]]
        resize(&back, offset)

        offset = now = fronts[0][0].count = fronts[0][1].count = 0
        if previous < 0:
            push(&fronts[0][1], 0, states, 0)
        else:
            push(&fronts[0][ends_word(previous & 3)], 0, previous, 0)
        for i in range(lattice.length):
            first = self.bounds[lattice.symbols[i]]
            count = self.bounds[lattice.symbols[i] + 1] - first
            now = 1 - now
            fronts[now][0].count = fronts[now][1].count = 0
            for k in range(count):
                state = self.candidates[first + k]
                if not allows(lattice.gaps[i], state & 3):
                    continue
                into = &self.transitions[state * (states + 1)]
                source = &fronts[1 - now][starts_word(state & 3)]
                best, best_at = UNREACHED, 0
                if starts_word(state & 3):
                    for j in range(source.count):
                        score = source.score[j] + into[source.state[j]]
                        best_at = j if score > best else best_at
                        best = max(best, score)
                else:
                    for j in range(source.count):
                        if source.state[j] >> 2 == state >> 2:
                            score = source.score[j] + into[source.state[j]]
                            if score > best:
                                best, best_at = score, j
                if best != UNREACHED:
                    back[offset + k] = source.index[best_at]
                    score = best + self.emissions[first + k]
                    push(&fronts[now][ends_word(state & 3)], score, state, k)
            offset += count

        source, best_at = &fronts[now][1], 0
        for j in range(source.count):
            if source.score[j] > source.score[best_at]:
                best_at = j
        k = source.index[best_at]
        for i in range(lattice.length - 1, -1, -1):
            first = self.bounds[lattice.symbols[i]]
            offset -= self.bounds[lattice.symbols[i] + 1] - first
            lattice.joint_states[i] = self.candidates[first + k]
            lattice.states[i] = lattice.joint_states[i] & 3
            k = back[offset + k]
        free(back)
        return 0
