"""Keeps the matches of a user's regular expressions whole."""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from hancut.kernels.base.lattice cimport CUT, GLUED
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport substring


cdef list matches_in(tuple patterns, str line):
    """The leftmost match wins, then the longest, then that of the pattern added first."""
    cdef list found = []
    cdef Py_ssize_t start, end
    for order, (pattern, value) in enumerate(patterns):
        for match in pattern.finditer(line):
            start, end = match.span()
            if end > start:
                found.append((start, -end, order, value))
    found.sort()
    return found


@cython.final
cdef class Matches:
    def __dealloc__(self):
        free(self.items)

    cdef int find(self, tuple patterns, Text text) except -1:
        """`patterns` are (compiled expression, value) pairs. Each line is searched by itself."""
        cdef Py_ssize_t start, end, offset = 0, capacity = 0
        cdef str whole = substring(text, 0, text.length)
        self.count = 0
        for line, ended in zip(whole.splitlines(), whole.splitlines(True)):
            for start, end, _, value in matches_in(patterns, line):
                if self.count == 0 or self.items[self.count - 1].end <= offset + start:
                    if self.count == capacity:
                        capacity = 2 * capacity + 4
                        resize(&self.items, capacity * sizeof(Found))
                    self.items[self.count] = Found(offset + start, offset - end, value)
                    self.count += 1
            offset += len(ended)
        return 0

    cdef Py_ssize_t first_after(self, Py_ssize_t offset) noexcept nogil:
        """The number of the first match that ends after `offset`."""
        cdef Py_ssize_t middle, low = 0, high = self.count
        while low < high:
            middle = (low + high) // 2
            if self.items[middle].end > offset:
                high = middle
            else:
                low = middle + 1
        return low

    cdef void impose(self, Lattice lattice, Py_ssize_t offset) noexcept nogil:
        """Fix the gaps of a lattice that starts at `offset`.

        A match that would split something glued is dropped, also for the windows that follow.
        """
        cdef Py_ssize_t i, start, end
        for i in range(self.first_after(offset), self.count):
            start, end = self.items[i].start - offset, self.items[i].end - offset
            if start >= lattice.length:
                break
            start, end = max(start, 0), min(end, lattice.length)
            if lattice.gaps[start] == GLUED or lattice.gaps[end] == GLUED:
                self.items[i].value = 0
            if self.items[i].value:
                lattice.gaps[start] = lattice.gaps[end] = CUT
                memset(lattice.gaps + start + 1, GLUED, end - start - 1)

    cdef uint32_t get(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        cdef Py_ssize_t i = self.first_after(start)
        if i < self.count and self.items[i].start == start and self.items[i].end == end:
            return self.items[i].value
        return 0
