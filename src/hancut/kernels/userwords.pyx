"""A Segmenter's own words, and how they constrain the lattice."""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from hancut.kernels.characters cimport character_at
from hancut.kernels.features cimport KIND_MASK
from hancut.kernels.lattice cimport CUT, GLUED, JOINED, Match, ends_word
from hancut.kernels.trie cimport ROOT, child_of

cdef uint64_t MIXER = 0x9E3779B97F4A7C15ULL
cdef int64_t FORCED_GAIN = <int64_t>1 << 32  # a character; more than any word can gain unforced

# The best choice of user words from one position on.
cdef struct Plan:
    int64_t gain
    uint32_t start, end  # of its first word


cdef inline uint64_t pair_hash(uint32_t first, uint32_t second) noexcept nogil:
    return (<uint64_t>first << 21 | second) * MIXER


cdef inline uint64_t triple_hash(uint64_t pair, uint32_t third) noexcept nogil:
    return (pair + third) * MIXER >> 15


cdef inline uint64_t filter_bits(uint64_t hashed) noexcept nogil:
    return <uint64_t>1 << (hashed >> 43 & 63) | <uint64_t>1 << (hashed >> 37 & 63)


cdef inline bint may_start(UserWords words, const uint32_t* characters) noexcept nogil:
    cdef uint64_t pair = pair_hash(characters[0], characters[1])
    cdef uint64_t missing = ~words.openings[pair >> (64 - FILTER_BITS)]
    return (
        (missing & filter_bits(pair) == 0)
        | (missing & filter_bits(triple_hash(pair, characters[2])) == 0)
        | (words.singles[characters[0] >> 3 & 8191] >> (characters[0] & 7) & 1)
    )


cdef void find_known_words(Lattice lattice, Scorer scorer) noexcept nogil:
    """Note in `back` which gaps lie inside a word that the model knows."""
    cdef uint8_t* inside = lattice.back
    cdef const uint32_t* pair_entries = lattice.pair_entries
    cdef Py_ssize_t i, k, length = lattice.length
    cdef Match match
    if not scorer.uses_context:  # A counted HMM looks no words up.
        memset(inside, True, length + 1)
        return
    for i in range(length + 1):
        inside[i] = pair_entries[i - 1] & KIND_MASK != 0
    for i in range(lattice.match_count):
        match = lattice.matches[i]
        for k in range(1, match.length):
            inside[match.start + k] |= match.entry & KIND_MASK != 0


cdef inline int64_t harm_of_cut(
    Lattice lattice, Scorer scorer, int64_t bonus, Py_ssize_t gap
) noexcept nogil:
    """Breaking a word that the model only guesses at does little harm, however sure the guess."""
    cdef int64_t cost = max(lattice.cut_cost(&scorer.transitions, gap), 0)
    return cost if lattice.back[gap] else min(cost, bonus // 3)


cdef inline int64_t gain_of(
    Lattice lattice, Scorer scorer, int64_t bonus, int role, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """What a user word is worth here: a bonus, less what the model loses by cutting at its ends.

    What the model thinks of the inside does not count, as the user has said it is a word. The bonus
    grows faster than the length, since a long match is rarely chance, and beats that of its parts.
    """
    cdef int64_t length = end - start
    cdef int tightest = max(lattice.gaps[start], lattice.gaps[end])
    if role == FORCED:
        return 0 if tightest == GLUED else FORCED_GAIN * (2 * length - 1)
    if tightest >= JOINED:
        return 0
    return (
        bonus * (4 * length * length - 3) // 13
        - harm_of_cut(lattice, scorer, bonus, start)
        - harm_of_cut(lattice, scorer, bonus, end)
    )


cdef bint cut_inside(
    Lattice lattice, const Transitions* transitions, Py_ssize_t start, Py_ssize_t end, uint32_t cuts
) noexcept nogil:
    """Cut at the given places, or else at the weakest. False if nothing there may be cut."""
    cdef Py_ssize_t at, weakest = 0
    cdef bint changed = False
    for at in range(start + 1, end):
        if lattice.gaps[at] != GLUED:
            if cuts & 1:
                lattice.gaps[at] = CUT
                changed = True
            elif not weakest or (
                lattice.cut_cost(transitions, at) < lattice.cut_cost(transitions, weakest)
            ):
                weakest = at
        cuts >>= 1
    if weakest and not changed:
        lattice.gaps[weakest] = CUT
    return changed or weakest != 0


@cython.final
cdef class UserWords:
    def __cinit__(self):
        self.trie = Trie()
        self.openings = <uint64_t*>calloc(1 << FILTER_BITS, sizeof(uint64_t))
        if self.openings == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.openings)

    cdef UserWords copy(self):
        cdef UserWords twin = UserWords()
        twin.trie = self.trie.copy()
        memcpy(twin.openings, self.openings, sizeof(uint64_t) << FILTER_BITS)
        memcpy(twin.singles, self.singles, sizeof(self.singles))
        twin.longest, twin.has_splits, twin.has_tags = self.longest, self.has_splits, self.has_tags
        return twin

    cdef int put(self, Text word, uint32_t value) except -1:
        cdef uint32_t node = ROOT, first = character_at(word, 0)
        cdef uint64_t pair
        cdef Py_ssize_t i
        for i in range(word.length):
            node = self.trie.grow(node, character_at(word, i))
        self.trie.nodes[node].value = value
        self.longest = max(self.longest, word.length)
        if value & ROLE_MASK == SPLIT:
            self.has_splits = True
            return 0
        self.has_tags |= value > ROLE_MASK
        if word.length == 1:
            self.singles[first >> 3 & 8191] |= 1 << (first & 7)
        else:
            pair = pair_hash(first, character_at(word, 1))
            self.openings[pair >> (64 - FILTER_BITS)] |= filter_bits(
                pair if word.length == 2 else triple_hash(pair, character_at(word, 2))
            )
        return 0

    cdef uint32_t get(self, Text word) noexcept nogil:
        cdef uint32_t node = ROOT
        cdef Py_ssize_t i
        for i in range(word.length):
            node = child_of(self.trie, node, character_at(word, i))
            if node == ROOT:
                break
        return self.trie.nodes[node].value

    cdef list entries(self):
        """Every (string, value)."""
        cdef list strings = [""], found = []
        cdef Py_ssize_t node
        for node in range(1, self.trie.size):
            strings.append(strings[self.trie.nodes[node].parent] + chr(self.trie.nodes[node].label))
            if self.trie.nodes[node].value:
                found.append((strings[node], self.trie.nodes[node].value))
        return found

    cdef void impose(self, Lattice lattice, Scorer scorer, int64_t bonus) noexcept nogil:
        """Choose the matches that gain most without overlapping, and fix their gaps."""
        cdef const uint32_t* characters = lattice.characters
        cdef Plan* plans = <Plan*>lattice.frontier  # Scoring has finished with these two arrays.
        cdef uint32_t* starts = lattice.pair_nodes
        cdef Py_ssize_t i, start, end, count = 0, length = lattice.length, planned = length
        cdef Plan best = Plan(0, length, length)
        cdef uint32_t node
        cdef int64_t gain
        cdef int role
        for i in range(length):
            starts[count] = i
            count += may_start(self, characters + i)
        if count:
            find_known_words(lattice, scorer)
        plans[length] = best
        for i in range(count - 1, -1, -1):
            start, node = starts[i], ROOT
            while planned > start + 1:
                planned -= 1
                plans[planned] = best
            for end in range(start + 1, length + 1):
                node = child_of(self.trie, node, characters[end - 1])
                if node == ROOT:
                    break
                role = self.trie.nodes[node].value & ROLE_MASK
                if role == PREFERRED or role == FORCED:
                    gain = gain_of(lattice, scorer, bonus, role, start, end)
                    if gain > 0 and gain + plans[end].gain >= best.gain:
                        best = Plan(gain + plans[end].gain, start, end)
        while best.start < length:
            lattice.gaps[best.start] = lattice.gaps[best.end] = CUT
            for i in range(best.start + 1, best.end):
                lattice.gaps[i] = GLUED
            best = plans[best.end]

    cdef bint forbid_splits(self, Lattice lattice, const Transitions* transitions) noexcept nogil:
        """Put a cut inside each decoded word that the user wants split. True if there was one."""
        cdef Py_ssize_t end, start = 0
        cdef bint changed = False
        cdef uint32_t value
        for end in range(1, lattice.length + 1):
            if ends_word(lattice.states[end - 1]):
                value = self.get(Text(lattice.characters + start, 4, end - start))
                if value & ROLE_MASK == SPLIT:
                    changed |= cut_inside(lattice, transitions, start, end, value >> ROLE_BITS)
                start = end
        return changed
