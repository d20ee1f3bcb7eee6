"""The checked input that the general HMM's kernels share."""

import numpy as np

from hancut.errors import HancutError

cdef Py_ssize_t WORK_BETWEEN_POLLS = 1 << 23


class ImpossibleSequenceError(HancutError):
    """The model gives a sequence probability zero."""


def impossible(sequence, step):
    return ImpossibleSequenceError(
        f"sequence {sequence} is impossible: every path has probability zero by its step {step} "
        "(counting from 0). Smooth the zeros out of the tables, or fit with alpha above 0"
    )


cdef class Lattice:
    """Log probabilities for sequences laid end to end.

    Every shape and index is checked here, so that the kernels can use bare pointers.
    """

    def __cinit__(
        self,
        const double[::1] start not None,
        const double[:, ::1] transitions not None,
        const double[:, ::1] emissions not None,
        const Py_ssize_t[::1] rows not None,
        const Py_ssize_t[::1] bounds not None,
    ):
        cdef Py_ssize_t n = start.shape[0]
        if not 0 < n == transitions.shape[0] == transitions.shape[1] == emissions.shape[1]:
            raise ValueError("the tables disagree about the number of states")
        check_indices(rows, emissions.shape[0])
        self.start, self.transitions, self.emissions = start, transitions, emissions
        self.rows, self.bounds = rows, bounds
        self.n_states, self.n_steps, self.n_sequences = n, rows.shape[0], bounds.shape[0] - 1
        self.longest = longest_sequence(bounds, self.n_steps)
        self.poll_mask = poll_mask_for(n * n)


def weighted_sums(
    const double[:, ::1] table not None,
    const Py_ssize_t[::1] sources not None,
    const Py_ssize_t[::1] targets not None,
    const double[:] weights not None,
    Py_ssize_t n_targets,
):
    """A sparse matrix product: adds `weights[i] * table[sources[i]]` to row `targets[i]`."""
    cdef Py_ssize_t i, n = table.shape[1], mask = poll_mask_for(n)
    if not sources.shape[0] == targets.shape[0] == weights.shape[0]:
        raise ValueError("sources, targets and weights differ in length")
    check_indices(sources, table.shape[0])
    check_indices(targets, n_targets)
    result = np.zeros((n_targets, n))
    cdef double[:, ::1] sums = result
    with nogil:
        for i in range(sources.shape[0]):
            poll(i, mask)
            add_multiple(&sums[targets[i], 0], weights[i], &table[sources[i], 0], n)
    return result


cdef check_indices(const Py_ssize_t[::1] indices, Py_ssize_t limit):
    # Read as unsigned, a negative index is a huge one.
    if indices.shape[0] and np.asarray(indices).view(np.uintp).max() >= limit:
        raise ValueError(f"an index is outside a table of {limit} rows")


cdef Py_ssize_t longest_sequence(const Py_ssize_t[::1] bounds, Py_ssize_t n_steps) except -1:
    cdef Py_ssize_t i, longest = 0, last = bounds.shape[0] - 1
    if last < 0 or bounds[0] != 0 or bounds[last] != n_steps:
        raise ValueError("bounds must run from 0 to the number of steps")
    for i in range(last):
        if bounds[i + 1] < bounds[i]:
            raise ValueError("bounds must not decrease")
        longest = max(longest, bounds[i + 1] - bounds[i])
    return longest


cdef Py_ssize_t poll_mask_for(Py_ssize_t work_per_step) noexcept:
    cdef Py_ssize_t steps = 1
    while steps * (work_per_step + 1) < WORK_BETWEEN_POLLS:
        steps *= 2
    return steps - 1
