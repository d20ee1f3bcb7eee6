"""Finds every occurrence of many short strings, and sums up how a segmenter treats them.

Strings are folded, as user words are. Text comes as the bytes of a run of Places.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t

from hancut.kernels.base.characters cimport BASIC_PLANE, Text, character_at, text_of
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.memory cimport prefetch
from hancut.kernels.lexicon.counters cimport (
    EMPTY_STRING, NO_ROW, Counter, Counters, ask_for, key_of, longer, slot_for,
)
from hancut.kernels.lexicon.places cimport (
    CERTAIN, IN_NAME, IN_UNIT, IS_HAN, LONGEST_STRING, SETTLED, STARTS_WORD, Place, chance_of_cut,
    folded_string, places_in,
)

import numpy as np

cdef enum:
    BUCKET_BITS = 5  # Neighbours are hashed, which keeps each string's share of memory fixed.
    BUCKETS = 1 << BUCKET_BITS
    BATCH = 128      # places that are searched together, so that their loads overlap
    CODE_POINTS = 0x110000

# What may stand before a measure word, folded.
cdef uint8_t[BASIC_PLANE] IS_NUMBER
for figure in "0123456789〇零一二两俩三四五六七八九十百千万亿几半多余数每":
    IS_NUMBER[ord(figure)] = True

# Sums over the occurrences of one string. `Evidence` says what they mean.
cdef struct Sums:
    double apart, joined
    float clearest
    uint32_t whole, split, inside, units, nested, straddling, counted, bare, overrides
    int64_t example

cdef struct Search:
    uint64_t key
    Py_ssize_t start, row


cdef inline uint32_t bucket_of(uint32_t character) noexcept nogil:
    return character * 0x9E3779B1U >> (32 - BUCKET_BITS)


@cython.final
cdef class Occurrences:
    cdef list strings
    cdef Counters counters      # of their stretches of two or more characters
    cdef int64_t[::1] singles   # the count of each character
    cdef double[::1] alone      # and how often it is expected to be a word
    cdef uint8_t[::1] sums      # a Sums for each string
    cdef uint32_t[:, ::1] neighbours, names, openings
    cdef readonly int64_t length

    def __cinit__(self, list strings not None, Py_ssize_t label_count):
        cdef Py_ssize_t row, start, end
        cdef Text word
        self.strings, self.counters = strings[:], Counters()
        for row in range(len(strings)):
            word = text_of(self.strings[row])
            if not 1 < word.length <= LONGEST_STRING:
                raise ValueError(f"a string has 2 to {LONGEST_STRING} characters")
            for start in range(word.length):
                for end in range(start + 2, word.length + 1):
                    self.counters.add(key_of(word, start, end))
            slot_for(self.counters, key_of(word, 0, word.length)).row = row
        self.singles, self.alone = np.zeros(CODE_POINTS, np.int64), np.zeros(CODE_POINTS)
        self.sums = np.zeros((len(strings) + 1) * sizeof(Sums), np.uint8)
        self.neighbours = np.zeros((len(strings), 2 * BUCKETS), np.uint32)
        self.names, self.openings = np.zeros((2, len(strings), label_count), np.uint32)

    def add(self, const uint8_t[::1] block not None):
        cdef Py_ssize_t count, start, waiting = 0
        cdef const Place* places = places_in(block, &count)
        cdef const uint16_t* folds = fold_table()
        cdef Search[BATCH] batch
        cdef uint32_t character
        for start in range(1, count - 1):
            character = min(folded(folds, places[start].character), <uint32_t>CODE_POINTS - 1)
            self.singles[character] += 1
            self.alone[character] += chance_of_cut(places[start]) * chance_of_cut(places[start + 1])
            batch[waiting] = Search(longer(EMPTY_STRING, character), start, NO_ROW)
            waiting += 1
            if waiting == BATCH or start == count - 2:
                self.search(places, count - 1, batch, waiting)
                waiting = 0
        self.length += count

    cdef void search(
        self, const Place* places, Py_ssize_t last, Search* batch, Py_ssize_t size
    ) noexcept:
        """Lengthen all the searches by a character at a time, dropping those that find nothing."""
        cdef const uint16_t* folds = fold_table()
        cdef Py_ssize_t i, kept, length = 1
        cdef Counter* counter
        while size:
            for i in range(size):
                batch[i].key = longer(
                    batch[i].key, folded(folds, places[batch[i].start + length].character)
                )
                ask_for(self.counters, batch[i].key)
            kept, length = 0, length + 1
            for i in range(size):
                counter = slot_for(self.counters, batch[i].key)
                if counter.key and batch[i].start + length <= last:
                    counter.count += 1
                    if counter.row != NO_ROW:
                        self.ask_for_row(counter.row, places + batch[i].start - 1, length, folds)
                    batch[kept] = Search(counter.key, batch[i].start, counter.row)
                    kept += 1
            size = kept
            for i in range(size):
                if batch[i].row != NO_ROW:
                    self.note(batch[i].row, places, batch[i].start, batch[i].start + length, folds)

    cdef inline void ask_for_row(
        self, Py_ssize_t row, const Place* before, Py_ssize_t length, const uint16_t* folds
    ) noexcept:
        cdef const Place* after = before + length + 1
        prefetch(<Sums*>&self.sums[0] + row)
        prefetch(&self.neighbours[row, bucket_of(folded(folds, before.character))])
        prefetch(&self.neighbours[row, BUCKETS + bucket_of(folded(folds, after.character))])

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
        cdef double apart = chance_of_cut(first) * chance_of_cut(after)
        sums.apart += apart
        sums.joined += 1 - weakest * (1.0 / CERTAIN)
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
        sums.bare += not (before.flags | after.flags) & IS_HAN
        sums.counted += left < BASIC_PLANE and IS_NUMBER[left]
        self.neighbours[row, bucket_of(left)] += before.flags & IS_HAN
        self.neighbours[row, BUCKETS + bucket_of(right)] += after.flags & IS_HAN

    cdef inline int64_t count_of(self, Text word, Py_ssize_t start, Py_ssize_t end) noexcept:
        if end == start + 1:
            return self.singles[character_at(word, start)]
        return slot_for(self.counters, key_of(word, start, end)).count

    def totals(self):
        """Return arrays with an item a string: its Sums, and what is known of its parts."""
        cdef Py_ssize_t row, at, size = len(self.strings)
        cdef int64_t[::1] counts = np.zeros(size, np.int64), halves = np.ones(size, np.int64)
        cdef double[::1] loose = np.zeros(size)
        cdef Text word
        for row in range(size):
            word = text_of(self.strings[row])
            counts[row] = self.count_of(word, 0, word.length)
            loose[row] = max(
                self.alone[character_at(word, 0)], self.alone[character_at(word, word.length - 1)]
            )
            for at in range(1, word.length):
                halves[row] = max(halves[row], min(
                    self.count_of(word, 0, at), self.count_of(word, at, word.length)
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
        cdef Py_ssize_t count, start, end, left = 0, right = 0
        cdef const Place* places = places_in(block, &count)
        cdef const uint16_t* folds = fold_table()
        cdef uint64_t key
        cdef Counter* counter
        cdef list found = []
        for start in range(count - 1):
            if start == right:
                left, right = start, start + 1
                while places[right].flags & IN_UNIT:
                    right += 1
            if not 2 < right - left <= LONGEST_STRING:
                continue
            key = longer(EMPTY_STRING, folded(folds, places[start].character))
            for end in range(start + 2, right + 1):
                key = longer(key, folded(folds, places[end - 1].character))
                counter = slot_for(self.counters, key)
                if not counter.key:
                    break
                if counter.row != NO_ROW and end - start < right - left:
                    found.append((
                        counter.row, folded_string(places, left, right), start - left,
                        places[left].entity,
                        places[start].flags & places[end].flags & STARTS_WORD != 0,
                    ))
        return found
