cimport cython
from libc.stdint cimport uint32_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.base.lattice cimport Lattice

cdef struct Found:
    Py_ssize_t start, end
    uint32_t value  # as a forced user word's


# Where a segmenter's patterns match in one text, in order and without overlaps.
@cython.final
cdef class Matches:
    cdef Found* items
    cdef Py_ssize_t count

    cdef int find(self, tuple patterns, Text text) except -1
    cdef Py_ssize_t first_after(self, Py_ssize_t offset) noexcept nogil
    cdef void impose(self, Lattice lattice, Py_ssize_t offset) noexcept nogil
    cdef uint32_t get(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
