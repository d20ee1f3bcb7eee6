# What the two forward-backward kernels share.

from libc.math cimport exp
from libc.stdint cimport int64_t

# exp(-loss / points_per_nat), as the product of a value for each byte of the loss.
cdef struct Odds:
    double low[256]
    double high[256]

# Which of a job's words to weigh, and where the results go. Either pointer may be NULL.
cdef struct Task:
    Py_ssize_t offset  # of the lattice in the text
    const Py_ssize_t* ends  # of the fine words
    Py_ssize_t first, stop
    double* words
    float* cuts


cdef inline void tabulate(Odds* odds, double points_per_nat) noexcept nogil:
    cdef int byte
    for byte in range(256):
        odds.low[byte] = exp(-byte / points_per_nat)
        odds.high[byte] = exp(-256 * byte / points_per_nat)


cdef inline double odds_of(const Odds* odds, int64_t loss) noexcept nogil:
    """Never below 1e-30, so that a few of these multiplied together cannot underflow."""
    loss = min(max(loss, 0), <int64_t>0xFFFF)
    return max(odds.high[loss >> 8] * odds.low[loss & 255], 1e-30)
