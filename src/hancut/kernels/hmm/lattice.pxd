from cpython.exc cimport PyErr_CheckSignals

# A number for each state. A function that takes a `Row*` is compiled once for each of these, so
# that with few states its loops unroll and its rows stay in registers. Callers pass a cast NULL.
ctypedef struct Two:
    double at[2]

ctypedef struct Three:
    double at[3]

ctypedef struct Four:
    double at[4]

ctypedef struct Many:
    double* at

ctypedef fused ShortRow:
    Two
    Three
    Four

ctypedef fused Row:
    Two
    Three
    Four
    Many


cdef class Lattice:
    cdef const double[::1] start  # [state]
    cdef const double[:, ::1] transitions  # [previous, state]
    cdef const double[:, ::1] emissions  # [row, state]
    cdef const Py_ssize_t[::1] rows  # [step]: which row of emissions the step uses
    cdef const Py_ssize_t[::1] bounds  # sequence i is steps bounds[i] up to bounds[i + 1]
    cdef Py_ssize_t n_states, n_steps, n_sequences, longest, poll_mask


cdef inline int poll(Py_ssize_t step, Py_ssize_t mask) except -1 nogil:
    """Lets Ctrl-C through once in every `mask + 1` steps."""
    if step & mask == mask:
        with gil:
            PyErr_CheckSignals()
    return 0


cdef inline double larger(double a, double b) noexcept nogil:
    return a if a > b else b


cdef inline double largest(const double* values, Py_ssize_t n) noexcept nogil:
    cdef double best = values[0]
    cdef Py_ssize_t i
    for i in range(1, n):
        best = larger(best, values[i])
    return best


cdef inline void add_multiple(
    double* total, double weight, const double* values, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n):
        total[i] += weight * values[i]
