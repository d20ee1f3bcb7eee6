"""Counts the strings of a text that could be words, and how a segmenter treats each occurrence.

Strings are folded, as user words are. Text comes as the bytes of a run of Places.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.base.characters cimport BASIC_PLANE, Text, character_at, text_of
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.strings cimport substring
from hancut.kernels.lexicon.places cimport (
    CERTAIN, IN_NAME, IN_UNIT, IS_HAN, SETTLED, STARTS_WORD, Place,
)
from hancut.kernels.lexicon.trie cimport ROOT, Trie, child_of

import numpy as np

cdef enum:
    LONGEST_GUESS = 6  # characters of a string that the model has not given as a word
    LONGEST_WORD = 32
    BUCKET_BITS = 5    # Neighbours are hashed, which keeps each string's share of memory fixed.
    BUCKETS = 1 << BUCKET_BITS

cdef double LEAST_APART = 0.25, LEAST_JOINED = 0.002

# What may stand before a measure word, folded.
cdef uint8_t[BASIC_PLANE] IS_NUMBER
for figure in "0123456789〇零一二两俩三四五六七八九十百千万亿几半多余数每":
    IS_NUMBER[ord(figure)] = True

# Sums over the occurrences of one string. `Evidence` says what they mean.
cdef struct Sums:
    double apart, joined
    float clearest
    uint32_t whole, split, inside, units, nested, straddling, counted, overrides
    int64_t example


cdef inline const Place* places_in(const uint8_t[::1] block, Py_ssize_t* count) except NULL:
    count[0] = len(block) // sizeof(Place)
    cdef const Place* places = <const Place*>&block[0] if count[0] else NULL
    if not places or places[0].character != 10 or places[count[0] - 1].character != 10:
        raise ValueError("a run of places starts and ends with a line break")
    if (places[0].flags | places[count[0] - 1].flags) & (IS_HAN | IN_UNIT | IN_NAME):
        raise ValueError("a line break is no part of a word")
    return places


cdef inline double chance(Place place) noexcept nogil:
    return place.cut * (1.0 / CERTAIN)


cdef inline uint32_t bucket_of(uint32_t character) noexcept nogil:
    return character * 0x9E3779B1U >> (32 - BUCKET_BITS)


cdef uint32_t add_string(Trie trie, Text word, Py_ssize_t start) except 0:
    cdef uint32_t node = ROOT
    cdef Py_ssize_t i
    if not 0 <= start < word.length <= LONGEST_WORD:
        raise ValueError(f"a string has 1 to {LONGEST_WORD} characters")
    for i in range(start, word.length):
        node = trie.grow(node, character_at(word, i))
    return node


cdef object string_at(Trie trie, uint32_t node):
    cdef uint32_t[LONGEST_WORD] characters
    cdef Py_ssize_t start = LONGEST_WORD
    while node != ROOT:
        start -= 1
        characters[start], node = trie.nodes[node].label, trie.nodes[node].parent
    return substring(Text(&characters[0], sizeof(uint32_t), LONGEST_WORD), start, LONGEST_WORD)


@cython.final
cdef class Tally:
    """Counts the Han strings that a segmenter gives as words, or does not rule out."""

    cdef Trie trie
    cdef uint32_t[::1] counts

    def __cinit__(self, counts=()):
        """Start from these (string, count) pairs."""
        self.trie, self.counts = Trie(), np.zeros(1024, np.uint32)
        for string, count in counts:
            self.bump(add_string(self.trie, text_of(string), 0), count)

    def __len__(self):
        return self.trie.size

    cdef inline int bump(self, uint32_t node, uint32_t count) except -1:
        if self.trie.size > self.counts.shape[0]:
            self.counts = np.pad(self.counts, (0, self.trie.size))
        self.counts[node] += count
        return 0

    def add(self, const uint8_t[::1] block not None):
        cdef Py_ssize_t count, start, end, grown
        cdef const Place* places = places_in(block, &count)
        cdef const uint16_t* folds = fold_table()
        cdef uint32_t node
        cdef uint8_t going_on, flags
        cdef bint is_guess
        for start in range(count):
            # The word, and the unit, that start here go on while these bits stay set.
            going_on = (IN_UNIT | STARTS_WORD) & (places[start].flags ^ IN_UNIT)
            is_guess = chance(places[start]) > LEAST_APART
            node, grown, end = ROOT, start, start + 1
            while places[start].flags & IS_HAN and end - start < LONGEST_WORD:
                going_on &= places[end].flags ^ STARTS_WORD
                is_guess &= end - start < LONGEST_GUESS and chance(places[end]) < 1 - LEAST_JOINED
                if not (places[end].flags & IS_HAN and (going_on or is_guess)):
                    break
                end += 1
                flags = places[end].flags ^ IN_UNIT
                if going_on & flags or (
                    is_guess and chance(places[start]) * chance(places[end]) > LEAST_APART
                ):
                    while grown < end:
                        node = self.trie.grow(node, folded(folds, places[grown].character))
                        grown += 1
                    self.bump(node, 1)

    def commonest(self, Py_ssize_t most):
        """Return at most `most` (string, count) pairs, of strings counted twice or more."""
        counts = np.asarray(self.counts)
        too_few = max(np.partition(counts, -most - 1)[-most - 1], 1) if len(counts) > most else 1
        nodes = np.flatnonzero(counts > too_few)
        strings = [string_at(self.trie, node) for node in nodes.tolist()]
        return list(zip(strings, counts[nodes].tolist()))


@cython.final
cdef class Occurrences:
    """Finds every occurrence of these strings, their prefixes and their suffixes."""

    cdef Trie trie
    cdef list strings
    cdef int[::1] rows         # each node's place in `strings`, or -1
    cdef int64_t[::1] counts   # of each node
    cdef double[::1] alone     # how often each character's node is expected to be a word
    cdef uint8_t[::1] sums     # a Sums for each row
    cdef uint32_t[:, ::1] neighbours, names, openings
    cdef readonly int64_t length

    def __cinit__(self, list strings not None, Py_ssize_t label_count):
        cdef Py_ssize_t start
        self.trie, self.strings = Trie(), strings[:]
        nodes = [add_string(self.trie, text_of(string), 0) for string in strings]
        for string in strings:
            for start in range(1, len(string)):
                add_string(self.trie, text_of(string), start)
        rows = np.full(self.trie.size, -1, np.intc)
        rows[nodes] = np.arange(len(nodes))
        self.rows, self.counts = rows, np.zeros(self.trie.size, np.int64)
        self.alone = np.zeros(self.trie.size)
        self.sums = np.zeros((len(strings) + 1) * sizeof(Sums), np.uint8)
        self.neighbours = np.zeros((len(strings), 2 * BUCKETS), np.uint32)
        self.names, self.openings = np.zeros((2, len(strings), label_count), np.uint32)

    def add(self, const uint8_t[::1] block not None):
        cdef Py_ssize_t count, start, end
        cdef const Place* places = places_in(block, &count)
        cdef const uint16_t* folds = fold_table()
        cdef uint32_t node
        for start in range(1, count):
            node, end = ROOT, start
            while end < count - 1:
                node = child_of(self.trie, node, folded(folds, places[end].character))
                if node == ROOT:
                    break
                end += 1
                self.counts[node] += 1
                if end == start + 1:
                    self.alone[node] += chance(places[start]) * chance(places[end])
                elif self.rows[node] >= 0:
                    self.note(self.rows[node], places, start, end, folds)
        self.length += count

    cdef inline void note(
        self, Py_ssize_t row, const Place* places, Py_ssize_t start, Py_ssize_t end,
        const uint16_t* folds,
    ) noexcept:
        cdef Sums* sums = <Sums*>&self.sums[0] + row
        cdef Place first = places[start], after = places[end], before = places[start - 1]
        cdef uint8_t any_inner = 0, all_inner = 0xFF, flags
        cdef uint8_t both_ends = first.flags & after.flags, either_end = first.flags | after.flags
        cdef uint16_t weakest = 0
        cdef bint overrides = False
        cdef Py_ssize_t i
        for i in range(start + 1, end):
            flags = places[i].flags
            any_inner, all_inner = any_inner | flags, all_inner & flags
            weakest = max(weakest, places[i].cut)
            overrides |= flags & (SETTLED | STARTS_WORD) == SETTLED | STARTS_WORD
        overrides |= first.flags & (SETTLED | STARTS_WORD) == SETTLED
        overrides |= after.flags & (SETTLED | STARTS_WORD) == SETTLED
        cdef double apart = chance(first) * chance(after), joined = 1 - weakest * (1.0 / CERTAIN)
        sums.apart += apart
        sums.joined += joined
        sums.overrides += overrides
        if not sums.clearest or <float>(1 + apart) > sums.clearest:
            sums.clearest, sums.example = 1 + apart, self.length + start
        sums.straddling += either_end & ~all_inner & IN_NAME != 0
        if both_ends & STARTS_WORD:
            sums.split += any_inner & STARTS_WORD != 0
            sums.whole += any_inner & STARTS_WORD == 0
            sums.nested += all_inner & either_end & IN_NAME != 0
            sums.units += all_inner & ~either_end & IN_UNIT != 0
            if 0 <= first.entity < self.names.shape[1] and not either_end & IN_NAME:
                if all_inner & IN_NAME:
                    self.names[row, first.entity] += 1
                elif places[start + 1].flags & IN_NAME:
                    self.openings[row, first.entity] += 1
        elif not any_inner & STARTS_WORD:
            sums.inside += 1
        cdef uint32_t left = folded(folds, before.character), right = folded(folds, after.character)
        sums.counted += left < BASIC_PLANE and IS_NUMBER[left]
        self.neighbours[row, bucket_of(left)] += before.flags & IS_HAN
        self.neighbours[row, BUCKETS + bucket_of(right)] += after.flags & IS_HAN

    cdef inline uint32_t node_of(self, Text word, Py_ssize_t start, Py_ssize_t end) noexcept:
        cdef uint32_t node = ROOT
        cdef Py_ssize_t i
        for i in range(start, end):
            node = child_of(self.trie, node, character_at(word, i))
        return node

    def totals(self):
        """Return arrays with an item a string: its Sums, and what is known of its parts."""
        cdef Py_ssize_t row, at, size = len(self.strings)
        cdef int64_t[::1] counts = np.zeros(size, np.int64), halves = np.ones(size, np.int64)
        cdef double[::1] loose = np.zeros(size)
        cdef Text word
        for row in range(size):
            word = text_of(self.strings[row])
            counts[row] = self.counts[self.node_of(word, 0, word.length)]
            loose[row] = max(
                self.alone[self.node_of(word, 0, 1)],
                self.alone[self.node_of(word, word.length - 1, word.length)],
            )
            for at in range(1, word.length):
                halves[row] = max(halves[row], min(
                    self.counts[self.node_of(word, 0, at)],
                    self.counts[self.node_of(word, at, word.length)],
                ))
        sums = np.asarray(<Sums[:size + 1]><Sums*>&self.sums[0])[:size]
        return {name: sums[name].copy() for name in sums.dtype.names if name != "clearest"} | {
            "counts": np.asarray(counts),
            "names": np.array(self.names),
            "openings": np.array(self.openings),
            "rarer_half": np.asarray(halves),
            "loose_edge": np.asarray(loose),
            "commonest_before": np.asarray(self.neighbours)[:, :BUCKETS].max(axis=1, initial=1),
            "commonest_after": np.asarray(self.neighbours)[:, BUCKETS:].max(axis=1, initial=1),
        }

    def hosts(self, const uint8_t[::1] block not None):
        """Describe each occurrence that lies inside a longer unit.

        Return (row, the unit, the offset in it, its entity or -1, whether fine cuts set it apart).
        """
        cdef Py_ssize_t count, start, end, i, left = 0, right = 0
        cdef const Place* places = places_in(block, &count)
        cdef const uint16_t* folds = fold_table()
        cdef uint32_t[LONGEST_WORD] characters
        cdef Text unit
        cdef uint32_t node
        cdef list found = []
        for start in range(count - 1):
            if start == right:
                left, right = start, start + 1
                while places[right].flags & IN_UNIT:
                    right += 1
            node, end = ROOT, start
            while end < right and 2 < right - left <= LONGEST_WORD:
                node = child_of(self.trie, node, folded(folds, places[end].character))
                if node == ROOT:
                    break
                end += 1
                if self.rows[node] >= 0 and end - start < right - left:
                    for i in range(left, right):
                        characters[i - left] = folded(folds, places[i].character)
                    unit = Text(&characters[0], sizeof(uint32_t), right - left)
                    found.append((
                        self.rows[node], substring(unit, 0, unit.length), start - left,
                        places[left].entity,
                        places[start].flags & places[end].flags & STARTS_WORD != 0,
                    ))
        return found
