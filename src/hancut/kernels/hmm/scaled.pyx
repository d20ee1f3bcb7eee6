"""Forward-backward on probabilities that are rescaled at each step: the fast way.

Rescaling keeps a long sequence's total in range, but one state can still fall so far behind the
rest that it rounds to zero, and later prove to be the right one. Two limits rule that out.
Table entries that are not zero are raised to FLOOR, so that a product of three cannot underflow
and a zero is always a true zero. And the pass gives up, leaving the work to logspace, when a
total or a reachable state's share falls below TRUSTED. The floor's relative effect on a step is
then about FLOOR / TRUSTED², which is rounding error.
"""

from libc.math cimport INFINITY, exp, log

from hancut.kernels.hmm.lattice cimport (
    Four, Lattice, Many, Row, Three, Two, add_multiple, larger, largest, poll
)

import numpy as np

cdef double FLOOR = 1e-100
cdef double TRUSTED = 1e-42


def forward_backward(Lattice lattice not None, bint want_posteriors, bint want_moves):
    """(log likelihood, posteriors, expected transitions), or None where it can't be accurate."""
    cdef Py_ssize_t n = lattice.n_states
    cdef Passes passes = Passes(lattice, want_posteriors, want_moves)
    if n == 2:
        accurate = run(<Two*>NULL, passes)
    elif n == 3:
        accurate = run(<Three*>NULL, passes)
    elif n == 4:
        accurate = run(<Four*>NULL, passes)
    else:
        accurate = run(<Many*>NULL, passes)
    if not accurate:
        return None
    return passes.log_likelihood, passes.beliefs.base, np.multiply(passes.moves, passes.transitions)


cdef class Passes:
    """The lattice as probabilities, with room for the results."""

    cdef Lattice lattice
    cdef bint want_posteriors, want_moves
    cdef double[::1] start
    cdef double[:, ::1] transitions, arrivals  # [previous, state] and its transpose
    cdef double[:, ::1] emissions  # each row divided by its largest entry...
    cdef double[::1] log_peaks  # ...whose logarithm is kept here
    cdef double[::1] scales  # what each step of the current sequence was multiplied by
    cdef double[:, ::1] scratch  # two rows, for when they don't fit in registers
    cdef double[:, ::1] beliefs  # [step, state]: the forward pass's, and then the posteriors
    cdef double[:, ::1] moves  # expected transitions, each short of its factor in `transitions`
    cdef double log_likelihood

    def __cinit__(self, Lattice lattice not None, bint want_posteriors, bint want_moves):
        cdef Py_ssize_t n = lattice.n_states, n_rows = lattice.emissions.shape[0], row
        self.lattice, self.want_posteriors, self.want_moves = lattice, want_posteriors, want_moves
        self.beliefs = np.empty((lattice.n_steps if want_posteriors else 0, n))
        self.start, self.scratch, self.moves = np.empty(n), np.empty((2, n)), np.zeros((n, n))
        self.transitions, self.emissions = np.empty((n, n)), np.empty((n_rows, n))
        self.log_peaks, self.scales = np.empty(n_rows), np.empty(lattice.longest)
        with nogil:
            exponentiate(&lattice.start[0], 0, n, &self.start[0])
            exponentiate(&lattice.transitions[0, 0], 0, n * n, &self.transitions[0, 0])
            for row in range(n_rows):
                poll(row, lattice.poll_mask)
                self.log_peaks[row] = largest(&lattice.emissions[row, 0], n)
                exponentiate(
                    &lattice.emissions[row, 0], self.log_peaks[row], n, &self.emissions[row, 0]
                )
        self.arrivals = np.ascontiguousarray(np.transpose(self.transitions))


cdef int run(Row* kind, Passes passes) except -1:
    """Returns whether the results are accurate."""
    cdef Py_ssize_t sequence, begin, end
    with nogil:
        for sequence in range(passes.lattice.n_sequences):
            begin, end = passes.lattice.bounds[sequence], passes.lattice.bounds[sequence + 1]
            if begin == end:
                continue
            if not forward(kind, passes, begin, end):
                return False
            if passes.want_posteriors:
                backward(kind, passes, begin, end)
    return True


cdef int forward(Row* _, Passes passes, Py_ssize_t begin, Py_ssize_t end) except -1 nogil:
    """Finds P(state | steps so far) for each step. Returns whether that is accurate."""
    cdef Row prior, joint
    cdef Py_ssize_t step, state, row, n = prepare(&prior, &joint, passes)
    cdef const double* emission
    cdef double* belief
    cdef double total, scale, product = 1, log_sum = 0
    for state in range(n):
        prior.at[state] = passes.start[state]
    for step in range(begin, end):
        poll(step, passes.lattice.poll_mask)
        row = passes.lattice.rows[step]
        emission = &passes.emissions[row, 0]
        total = 0
        for state in range(n):
            joint.at[state] = prior.at[state] * emission[state]
            total += joint.at[state]
        if total < TRUSTED:
            return False
        scale = 1 / total
        if passes.want_posteriors:
            passes.scales[step - begin] = scale
            belief = &passes.beliefs[step, 0]
            for state in range(n):
                belief[state] = joint.at[state] * scale

        # Totals are multiplied up first, because a logarithm costs more than a small step.
        log_sum += passes.log_peaks[row]
        product *= total
        if product < FLOOR:
            log_sum += log(product)
            product = 1

        multiply(&joint, &passes.transitions[0, 0], n, &prior)
        for state in range(n):
            prior.at[state] *= scale
            if prior.at[state] < TRUSTED and prior.at[state] > 0:
                return False
    passes.log_likelihood += log_sum + log(product)
    return True


cdef int backward(Row* _, Passes passes, Py_ssize_t begin, Py_ssize_t end) except -1 nogil:
    """Turns the forward pass's beliefs into posteriors."""
    cdef Row future, weights
    cdef Py_ssize_t step, state, n = prepare(&future, &weights, passes)
    cdef double* belief = &passes.beliefs[end - 1, 0]
    cdef const double* emission
    cdef double scale
    for state in range(n):
        future.at[state] = 1
    for step in range(end - 1, begin, -1):
        poll(step, passes.lattice.poll_mask)
        emission = &passes.emissions[passes.lattice.rows[step], 0]
        scale = passes.scales[step - begin]
        for state in range(n):
            # Left alone, a ruled-out state's weight could overflow or turn subnormal.
            weights.at[state] = (
                future.at[state] * (emission[state] * scale) if belief[state] > FLOOR else 0
            )
        multiply(&weights, &passes.arrivals[0, 0], n, &future)
        belief -= n
        if passes.want_moves:
            for state in range(n):
                add_multiple(&passes.moves[state, 0], belief[state], weights.at, n)
        for state in range(n):
            belief[state] *= future.at[state]
    return 0


cdef inline Py_ssize_t prepare(Row* a, Row* b, Passes passes) noexcept nogil:
    """Gives two rows their storage, and returns their length."""
    if Row is Many:
        a.at, b.at = &passes.scratch[0, 0], &passes.scratch[1, 0]
        return passes.lattice.n_states
    else:
        return sizeof(Row) // sizeof(double)


cdef inline void exponentiate(
    const double* logs, double shift, Py_ssize_t n, double* result
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(n):
        result[i] = 0 if logs[i] == -INFINITY else larger(exp(logs[i] - shift), FLOOR)


cdef inline void multiply(
    Row* vector, const double* matrix, Py_ssize_t n, Row* result
) noexcept nogil:
    """vector @ matrix. It takes four columns at a time, whose sums stay in registers."""
    cdef Py_ssize_t row, column
    cdef const double* cells
    cdef double a, b, c, d
    for column in range(0, n - n % 4, 4):
        cells = matrix + column
        a = b = c = d = 0
        for row in range(n):
            a += vector.at[row] * cells[0]
            b += vector.at[row] * cells[1]
            c += vector.at[row] * cells[2]
            d += vector.at[row] * cells[3]
            cells += n
        result.at[column], result.at[column + 1] = a, b
        result.at[column + 2], result.at[column + 3] = c, d
    for column in range(n - n % 4, n):
        a = 0
        for row in range(n):
            a += vector.at[row] * matrix[row * n + column]
        result.at[column] = a
