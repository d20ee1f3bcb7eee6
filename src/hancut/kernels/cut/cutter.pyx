"""Cuts a text line by line: rules, scores and user words fill a lattice, and Viterbi reads it."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport MARK, character_at, class_table, slice_of
from hancut.kernels.base.lattice cimport GLUED, START, M, ends_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.cut.constraints cimport mark_gaps

cdef enum:
    WIDEST_WINDOW = 1 << 16  # A longer word is carried from one window into the next.
    EFFORT_BETWEEN_SIGNAL_CHECKS = 1 << 20


cdef Py_ssize_t line_break_end(Text text, Py_ssize_t start) noexcept nogil:
    return start + 1 + (
        character_at(text, start) == c'\r' and start + 1 < text.length
        and character_at(text, start + 1) == c'\n'
    )


cdef inline void keep_words(Cutter cutter, Py_ssize_t start, Py_ssize_t length) noexcept nogil:
    """Append the words that end within the first `length` characters of the lattice."""
    cdef const uint8_t* states = cutter.lattice.states
    cdef Py_ssize_t* ends = cutter.ends
    cdef Py_ssize_t i, count = cutter.count
    for i in range(length):
        ends[count] = start + i + 1
        count += ends_word(states[i])
    if cutter.joint is not None:
        for i in range(cutter.count, count):
            cutter.tags[i] = cutter.lattice.joint_states[ends[i] - start - 1] >> 2
    cutter.count = count


cdef inline int allow_interrupt(Cutter cutter) except -1 nogil:
    # Long user words that overlap can make a character many times slower.
    cutter.effort += (cutter.lattice.length + 8) * (1 + cutter.user_words.longest // 8)
    if cutter.effort >= EFFORT_BETWEEN_SIGNAL_CHECKS:
        cutter.effort = 0
        with gil:
            PyErr_CheckSignals()
    return 0


cdef Py_ssize_t place_to_carry(Text text, Py_ssize_t at) noexcept nogil:
    """Near `at`, and not between a character and its marks, whose rules need to see it."""
    cdef Py_ssize_t earliest = at - LOOKAHEAD
    while at > earliest and class_table()[character_at(text, at)] == MARK:
        at -= 1
    return at


cdef inline Py_ssize_t cut_line(Cutter cutter, Text text, Py_ssize_t line) except -1 nogil:
    """Append the words of the line that starts here, and return where it ends.

    A long line is decoded in windows. Each keeps the words that end well before its edge, and the
    next starts after them.
    """
    cdef Py_ssize_t end, before, kept, start = line, size = WINDOW
    cdef int previous = LINE_START
    while True:
        end = min(start + size + LOOKAHEAD + cutter.user_words.longest, text.length)
        cutter.fill(text, line, start, end)
        allow_interrupt(cutter)
        if cutter.lattice.length == 0:
            return start
        cutter.decode(previous)
        if cutter.count + cutter.lattice.length >= cutter.capacity:
            cutter.reserve(cutter.lattice.length + 1)
        if start + cutter.lattice.length < end or end == text.length:
            keep_words(cutter, start, cutter.lattice.length)
            return start + cutter.lattice.length
        before = cutter.count
        keep_words(cutter, start, size)
        kept = cutter.ends[cutter.count - 1] - start if cutter.count > before else 0
        if kept:
            previous = cutter.lattice.states[kept - 1]
            if cutter.joint is not None:
                previous = cutter.lattice.joint_states[kept - 1]
        elif size == WIDEST_WINDOW:
            previous, kept = M, place_to_carry(text, start + size) - start
        start += kept
        size = WINDOW if 2 * kept > size and before < cutter.count else min(2 * size, WIDEST_WINDOW)


cdef class Cutter:
    def __cinit__(self):
        self.lattice, self.matches = Lattice(), Matches()

    def __dealloc__(self):
        free(self.ends)
        free(self.tags)

    cdef int reserve(self, Py_ssize_t more) except -1 nogil:
        if self.count + more > self.capacity:
            resize(&self.ends, 2 * (self.count + more) * sizeof(Py_ssize_t))
            resize(&self.tags, 2 * (self.count + more) * sizeof(int32_t))
            self.capacity = 2 * (self.count + more)
        return 0

    cdef int fill(self, Text text, Py_ssize_t line, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
        """Score and constrain text[start:end], or as much of it as is in the line from `line`."""
        self.scorer.alphabet.load(
            self.lattice, slice_of(text, line, text.length), start - line, end - line, True
        )
        if self.lattice.length == 0:
            return 0
        if self.user_words.longest:
            self.user_words.ask_for_starts(self.lattice)
        mark_gaps(self.lattice)
        if self.matches.count:
            self.matches.impose(self.lattice, start)
        self.scorer.start_scores(self.lattice)
        if self.user_words.longest:
            self.user_words.find_starts(self.lattice)
        self.scorer.finish_scores(self.lattice)
        if self.user_words.longest:
            self.user_words.impose(self.lattice, self.scorer, self.bonus)
        return 0

    cdef int decode(self, int previous) except -1 nogil:
        """Find the best path after the state `previous`, which is joint if the model is."""
        if previous == M:
            self.lattice.gaps[0] = GLUED
        while True:
            if self.joint is None:
                self.lattice.viterbi(&self.scorer.transitions, START if previous < 0 else previous)
            else:
                self.joint.viterbi(self.lattice, previous)
            if not (
                self.user_words.has_splits
                and self.user_words.forbid_splits(self.lattice, &self.scorer.transitions)
            ):
                return 0

    cdef int cut_fine(self, Text text) except -1 nogil:
        """Append the text's words to `ends`. A line break is a word that no line sees past."""
        cdef Py_ssize_t at = 0
        if self.patterns is not None:
            with gil:
                self.matches.find(self.patterns, text)
        while at < text.length:
            at = cut_line(self, text, at)
            if at < text.length:
                self.reserve(1)
                self.ends[self.count] = at = line_break_end(text, at)
                self.tags[self.count] = self.joint.blank_tag if self.joint is not None else 0
                self.count += 1
        return 0
