"""A Segmenter's own words, and how they constrain the lattice."""

cimport cython
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy, memset

from hancut.kernels.base.characters cimport character_at
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.lattice cimport CUT, GLUED, JOINED, Match, Plan, S, Scores, ends_word
from hancut.kernels.base.memory cimport prefetch
from hancut.kernels.lexicon.lexicon cimport kind_of
from hancut.kernels.lexicon.wordtable cimport (
    LONG_STRING, Filter, Search, ask_for_slot, block_of, extend_key, key_of, may_go_on, may_hold,
    next_value, skip_to_longest, slot_of, start_search,
)

cdef int64_t FORCED_GAIN = <int64_t>1 << 32  # a character; more than any word can gain unforced

cdef uint32_t LAST_SINGLE = BASIC_PLANE - 1  # stands for all beyond it, and is never set

cdef enum:
    GUESS_DIVISOR = 3  # Breaking a guess costs at most the bonus over this.
    LOOKS_PAST = 3     # characters beyond the lattice that the search for starts reads


cdef void fold_lattice(Lattice lattice) noexcept nogil:
    cdef const uint16_t* folds = fold_table()
    cdef const uint32_t* characters = lattice.characters
    cdef uint32_t* out = lattice.folded
    cdef Py_ssize_t i
    for i in range(lattice.length):
        out[i] = folded(folds, characters[i])
    memset(out + lattice.length, 0, LOOKS_PAST * sizeof(uint32_t))


cdef inline const Plan* plan_from(const Plan* latest, Py_ssize_t start) noexcept nogil:
    """Plans are listed from the end of the text backwards, each better than the one before."""
    while latest.start < start:
        latest -= 1
    return latest


cdef inline int64_t worth_of(int64_t length) noexcept nogil:
    """1, 13, 33, 61...: a long match is rarely chance, and should beat any parts of it."""
    return 4 * length * length - 3


cdef inline int64_t bonus_for(int64_t bonus, int64_t length) noexcept nogil:
    """A model's `bonus` is that of a word of two characters."""
    return bonus * worth_of(length) // worth_of(2)


cdef inline uint64_t pair_key(const uint32_t* characters) noexcept nogil:
    return extend_key(extend_key(0, characters[0]), characters[1])


cdef void favour_singles(UserWords words, Lattice lattice, int64_t bonus) noexcept nogil:
    cdef const uint32_t* characters = lattice.folded
    cdef Scores* scores = lattice.scores
    cdef int small_bonus = min(bonus_for(bonus, 1), 5000)  # A sum of weights leaves this room.
    cdef uint32_t character
    cdef Py_ssize_t i
    for i in range(lattice.length):
        character = min(characters[i], LAST_SINGLE)
        scores[i].of[<int>S] += small_bonus * (words.singles[character // 8] >> character % 8 & 1)


cdef void find_known_words(Lattice lattice, Scorer scorer) noexcept nogil:
    """Note which gaps lie inside a long word that the model knows."""
    cdef Py_ssize_t i
    cdef Match match
    memset(lattice.in_known_word, False, lattice.length + 1)
    for i in range(lattice.match_count):
        match = lattice.matches[i]
        if kind_of(&scorer.lexicon.nodes[match.node]):
            memset(lattice.in_known_word + match.start + 1, True, match.length - 1)
    lattice.has_known_words = True


cdef inline int64_t harm_of_cut(
    Lattice lattice, Scorer scorer, int64_t bonus, Py_ssize_t gap
) noexcept nogil:
    """Breaking a word that the model only guesses at does little harm, however sure the guess."""
    cdef int64_t cost = max(lattice.cut_cost(&scorer.transitions, gap), 0)
    if cost <= bonus // GUESS_DIVISOR:
        return cost
    # A counted HMM looks no words up, so all its judgements count.
    if scorer.emissions or kind_of(&scorer.lexicon.nodes[lattice.pairs[gap]]):
        return cost
    if not lattice.has_known_words:
        find_known_words(lattice, scorer)
    return cost if lattice.in_known_word[gap] else bonus // GUESS_DIVISOR


cdef inline int64_t gain_of(
    Lattice lattice, Scorer scorer, int64_t bonus, int role, Py_ssize_t start, Py_ssize_t end
) noexcept nogil:
    """What a user word is worth here: a bonus, less what the model loses by cutting at its ends.

    What the model thinks of the inside does not count, as the user has said it is a word.
    """
    cdef int64_t length = end - start
    cdef int tightest = max(lattice.gaps[start], lattice.gaps[end])
    if role == FORCED:
        return 0 if tightest == GLUED else FORCED_GAIN * (2 * length - 1)
    if tightest >= JOINED:
        return 0
    return (
        bonus_for(bonus, length)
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
        self.table = WordTable()

    cdef UserWords copy(self):
        cdef UserWords twin = UserWords()
        twin.table, twin.longest = self.table.copy(), self.longest
        memcpy(twin.singles, self.singles, sizeof(self.singles))
        twin.has_singles, twin.has_singles_in_table = self.has_singles, self.has_singles_in_table
        twin.has_splits, twin.has_tags = self.has_splits, self.has_tags
        return twin

    cdef int put(self, Text word, uint32_t value) except -1:
        """`word` is folded."""
        cdef uint32_t first = character_at(word, 0), role = value & ROLE_MASK
        self.table.put(word, value)
        self.longest = max(self.longest, word.length)
        self.has_splits |= role == SPLIT
        self.has_tags |= tag_in(value) >= 0
        if word.length == 1 and first < LAST_SINGLE:
            self.singles[first // 8] &= ~(1 << first % 8)
            self.singles[first // 8] |= (role == PREFERRED) << first % 8
            self.has_singles = True
        if word.length == 1 and (role == FORCED or first >= LAST_SINGLE):
            self.has_singles_in_table = True
        return 0

    cdef uint32_t get(self, Text word) noexcept nogil:
        cdef const uint16_t* folds = fold_table()
        cdef uint32_t[LONGEST_USER_WORD] characters
        cdef Py_ssize_t i
        if word.length > self.longest:
            return 0
        for i in range(word.length):
            characters[i] = folded(folds, character_at(word, i))
        word = Text(&characters[0], sizeof(uint32_t), word.length)
        return slot_of(self.table, key_of(word), word).value

    cdef void ask_for_starts(self, Lattice lattice) noexcept nogil:
        cdef const uint32_t* characters = lattice.folded
        cdef Filter filter = self.table.filter
        cdef Py_ssize_t i
        fold_lattice(lattice)
        for i in range(lattice.length):
            prefetch(block_of(filter, pair_key(characters + i)))

    cdef void find_starts(self, Lattice lattice) noexcept nogil:
        """List where a user word may start, and ask for its slots, which arrive during scoring."""
        cdef const uint32_t* characters = lattice.folded
        cdef uint32_t* starts = lattice.starts
        cdef Filter filter = self.table.filter
        cdef Py_ssize_t i, count = 0
        cdef uint64_t pair, triple, four, opens
        cdef bint anywhere = self.has_singles_in_table
        for i in range(lattice.length):
            pair = pair_key(characters + i)
            triple = extend_key(pair, characters[i + 2])
            starts[count] = i
            count += may_hold(filter, pair, pair) | may_hold(filter, pair, triple) | anywhere
        for i in range(count):
            pair = pair_key(characters + starts[i])
            triple = extend_key(pair, characters[starts[i] + 2])
            opens = -<uint64_t>may_hold(filter, pair, triple)
            four = extend_key(triple, characters[starts[i] + 3]) & opens
            ask_for_slot(self.table, pair & -<uint64_t>may_hold(filter, pair, pair))
            ask_for_slot(self.table, triple & opens)
            ask_for_slot(self.table, four & -<uint64_t>may_hold(filter, four, four))
        lattice.start_count = count

    cdef void impose(self, Lattice lattice, Scorer scorer, int64_t bonus) noexcept nogil:
        """Choose the matches that gain most without overlapping, and fix their gaps."""
        cdef const uint32_t* characters = lattice.folded
        cdef Plan* latest = lattice.plans
        cdef Py_ssize_t i, start, end, most, length = lattice.length
        cdef const Plan* plan
        cdef Search search
        cdef int64_t gain
        cdef int role
        latest[0], lattice.has_known_words = Plan(0, length, length), False
        for i in range(lattice.start_count - 1, -1, -1):
            start = lattice.starts[i]
            search, role = start_search(characters + start), ABSENT
            most, plan = min(length - start, self.longest), latest
            if self.has_singles_in_table:
                role = self.get(Text(characters + start, 4, 1)) & ROLE_MASK
            while True:
                end = start + search.length
                if role == PREFERRED or role == FORCED:
                    gain = gain_of(lattice, scorer, bonus, role, start, end)
                    if gain > 0:
                        plan = plan_from(plan, end)
                        gain += plan.gain
                        if gain >= latest.gain:
                            latest += latest.start != start
                            latest[0] = Plan(gain, start, end)
                if search.length == most or not may_go_on(&search):
                    break
                if search.length == LONG_STRING:
                    skip_to_longest(self.table, &search, most)
                role = next_value(self.table, &search) & ROLE_MASK
        if self.has_singles:
            favour_singles(self, lattice, bonus)
        plan = latest
        while plan.start < length:
            lattice.gaps[plan.start] = lattice.gaps[plan.end] = CUT
            memset(lattice.gaps + plan.start + 1, GLUED, plan.end - plan.start - 1)
            plan = plan_from(plan, plan.end)

    cdef bint forbid_splits(self, Lattice lattice, const Transitions* transitions) noexcept nogil:
        """Put a cut inside each decoded word that the user wants split. True if there was one."""
        cdef Py_ssize_t end, start = 0
        cdef bint changed = False
        cdef uint32_t value
        for end in range(1, lattice.length + 1):
            if ends_word(lattice.states[end - 1]):
                value = self.get(Text(lattice.folded + start, 4, end - start))
                if value & ROLE_MASK == SPLIT:
                    changed |= cut_inside(lattice, transitions, start, end, value >> ROLE_BITS)
                start = end
        return changed
