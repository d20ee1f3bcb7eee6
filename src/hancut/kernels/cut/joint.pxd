cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.base.lattice cimport Lattice


# A state is tag * 4 + its B/M/E/S state.
@cython.final
cdef class JointDecoder:
    cdef readonly Py_ssize_t tag_count
    cdef int blank_tag  # of a line break, which is never decoded
    cdef const uint32_t[::1] bounds  # symbol s has the candidates bounds[s]:bounds[s + 1]
    cdef const uint16_t[::1] candidates
    cdef const int16_t[::1] emissions
    cdef const int16_t[::1] transitions  # [to][from], with the start as one more "from"

    cdef int viterbi(self, Lattice lattice, int previous) except -1 nogil
