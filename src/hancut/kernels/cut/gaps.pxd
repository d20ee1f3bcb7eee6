# How a rule settles gaps.

from libc.stdint cimport uint32_t

from hancut.kernels.base.lattice cimport CUT, JOINED, Lattice

cdef enum:
    GAP_BITS = 3
    LOOK_CLOSER = 4  # set beside a Gap until the rules have seen it


cdef inline void tighten(Lattice lattice, Py_ssize_t at, int gap) noexcept nogil:
    cdef int old = lattice.gaps[at]
    lattice.gaps[at] = max(old & GAP_BITS, gap & GAP_BITS) | (old | gap) & LOOK_CLOSER


cdef inline void hold(Lattice lattice, Py_ssize_t start, Py_ssize_t end, int gap) noexcept nogil:
    cdef Py_ssize_t at
    for at in range(start + 1, end):
        tighten(lattice, at, gap)


cdef inline void make_word(Lattice lattice, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    hold(lattice, start, end, JOINED)
    tighten(lattice, start, CUT)
    tighten(lattice, end, CUT)


cdef inline uint32_t peek(Lattice lattice, Py_ssize_t at) noexcept nogil:
    return lattice.characters[at] if 0 <= at < lattice.length else 0
