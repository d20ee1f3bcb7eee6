"""Counts the Han strings that a segmenter gives as words, or does not rule out."""

cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.lexicon.counters cimport (
    EMPTY_STRING, NO_ROW, Counter, Counters, ask_for, key_of, longer,
)
from hancut.kernels.lexicon.places cimport (
    IN_UNIT, IS_HAN, LONGEST_STRING, STARTS_WORD, Place, chance_of_cut, folded_string, places_in,
)

import numpy as np

cdef enum:
    LONGEST_GUESS = 6  # characters of a string that the model has not given as a word
    BATCH = 64         # strings whose counters are fetched together

cdef double LEAST_APART = 0.25, LEAST_JOINED = 0.002

cdef struct Found:
    uint64_t key
    Py_ssize_t start, end


@cython.final
cdef class Tally:
    """Strings are folded, as user words are. Text comes as the bytes of a run of Places."""

    cdef Counters counters
    cdef list repeated  # the strings counted twice or more, by their counters' rows

    def __cinit__(self, counts=()):
        """Start from these (string, count) pairs."""
        cdef Counter* counter
        cdef Text word
        self.counters, self.repeated = Counters(), []
        for string, count in counts:
            word = text_of(string)
            counter = self.counters.add(key_of(word, 0, word.length))
            counter.count, counter.row = count, len(self.repeated)
            self.repeated.append(string)

    def __len__(self):
        return self.counters.size

    def add(self, const uint8_t[::1] block not None):
        cdef Py_ssize_t count, start, end, waiting = 0
        cdef const Place* places = places_in(block, &count)
        cdef const uint16_t* folds = fold_table()
        cdef Found[BATCH + LONGEST_STRING] batch
        cdef uint64_t key
        cdef uint8_t going_on
        cdef double opening
        cdef bint is_guess
        for start in range(count):
            if not places[start].flags & IS_HAN:
                continue
            # The fine word, and the unit, that start here go on while these bits stay set.
            going_on = (IN_UNIT | STARTS_WORD) & (places[start].flags ^ IN_UNIT)
            opening = chance_of_cut(places[start])
            is_guess, end = opening > LEAST_APART, start + 1
            key = longer(EMPTY_STRING, folded(folds, places[start].character))
            while places[end].flags & IS_HAN and end - start < LONGEST_STRING:
                going_on &= places[end].flags ^ STARTS_WORD
                is_guess &= end - start < LONGEST_GUESS
                is_guess &= chance_of_cut(places[end]) < 1 - LEAST_JOINED
                if not (going_on or is_guess):
                    break
                key = longer(key, folded(folds, places[end].character))
                end += 1
                if going_on & (places[end].flags ^ IN_UNIT) or (
                    is_guess and opening * chance_of_cut(places[end]) > LEAST_APART
                ):
                    ask_for(self.counters, key)
                    batch[waiting] = Found(key, start, end)
                    waiting += 1
            if waiting >= BATCH:
                self.count(places, batch, waiting)
                waiting = 0
        self.count(places, batch, waiting)

    cdef int count(self, const Place* places, const Found* batch, Py_ssize_t size) except -1:
        cdef Counter* counter
        cdef Py_ssize_t i
        for i in range(size):
            counter = self.counters.add(batch[i].key)
            counter.count += 1
            if counter.count > 1 and counter.row == NO_ROW:
                self.repeated.append(folded_string(places, batch[i].start, batch[i].end))
                counter.row = len(self.repeated) - 1
        return 0

    def commonest(self, Py_ssize_t most):
        """Return at most `most` (string, count) pairs, of strings counted twice or more."""
        counts = np.zeros(len(self.repeated), np.uint32)
        cdef uint32_t[::1] cells = counts
        cdef size_t at
        for at in range(self.counters.mask + 1):
            if self.counters.slots[at].key and self.counters.slots[at].row != NO_ROW:
                cells[self.counters.slots[at].row] = self.counters.slots[at].count
        too_few = np.partition(counts, -most - 1)[-most - 1] if len(counts) > most else 1
        rows = np.flatnonzero(counts > too_few)
        return list(zip([self.repeated[row] for row in rows.tolist()], counts[rows].tolist()))
