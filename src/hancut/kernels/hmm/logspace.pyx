"""Forward-backward on logarithms: slower than scaled, but nothing can underflow."""

from libc.math cimport INFINITY, exp, log

from hancut.kernels.hmm.lattice cimport Lattice, larger, poll

import numpy as np

from hancut.kernels.hmm.lattice import impossible

# A term this far below the largest is lost in rounding, so its exp() can be skipped.
cdef double NEGLIGIBLE = -45


def forward_backward(Lattice lattice not None, bint want_posteriors, bint want_moves):
    """(log likelihood, posteriors, expected transitions)."""
    cdef Py_ssize_t n = lattice.n_states, sequence, begin, end, step, state
    posteriors, moves = np.empty((lattice.n_steps, n)), np.zeros((n, n))
    cdef double[:, ::1] beliefs = posteriors, move_sums = moves
    cdef double[:, ::1] priors = np.empty((lattice.longest, n))
    cdef const double[:, ::1] arrivals = np.ascontiguousarray(np.transpose(lattice.transitions))
    cdef const double* emission
    cdef double* prior
    cdef double total, log_likelihood = 0
    with nogil:
        for sequence in range(lattice.n_sequences):
            begin, end = lattice.bounds[sequence], lattice.bounds[sequence + 1]
            for step in range(begin, end):
                poll(step, lattice.poll_mask)
                prior = &priors[step - begin, 0]
                emission = &lattice.emissions[lattice.rows[step], 0]
                for state in range(n):
                    if step == begin:
                        prior[state] = lattice.start[state]
                    else:
                        prior[state] = log_dot(&beliefs[step - 1, 0], &arrivals[state, 0], n)
                total = log_dot(prior, emission, n)
                if total == -INFINITY:
                    with gil:
                        raise impossible(sequence, step - begin)
                log_likelihood += total
                for state in range(n):
                    beliefs[step, state] = prior[state] + emission[state] - total
            if want_posteriors and begin < end:
                backward(
                    lattice, begin, end, &priors[0, 0], &beliefs[0, 0],
                    &move_sums[0, 0] if want_moves else NULL,
                )
    return log_likelihood, posteriors, moves


cdef int backward(
    Lattice lattice, Py_ssize_t begin, Py_ssize_t end, double* priors, double* beliefs,
    double* moves,
) except -1 nogil:
    """Turns the forward pass's log beliefs into plain posteriors, and uses up `priors`."""
    cdef Py_ssize_t n = lattice.n_states, step, previous, state
    cdef double* belief = beliefs + (end - 1) * n
    cdef double* gain
    cdef const double* leaving
    for step in range(end - 1, begin - 1, -1):
        poll(step, lattice.poll_mask)
        # How much likelier the steps from here on have made each state.
        gain = priors + (step - begin) * n
        for state in range(n):
            if belief[state] == -INFINITY:
                gain[state] = -INFINITY
            else:
                gain[state] = belief[state] - gain[state]
            belief[state] = exp(belief[state])
        if step == begin:
            break
        belief -= n
        for previous in range(n):
            leaving = &lattice.transitions[previous, 0]
            if moves != NULL:
                for state in range(n):
                    moves[previous * n + state] += exp(
                        belief[previous] + leaving[state] + gain[state]
                    )
            belief[previous] += log_dot(leaving, gain, n)
    return 0


cdef inline double log_dot(const double* a, const double* b, Py_ssize_t n) noexcept nogil:
    """log(exp(a) @ exp(b))."""
    cdef Py_ssize_t i
    cdef double term, total = 0, peak = -INFINITY
    for i in range(n):
        peak = larger(peak, a[i] + b[i])
    if peak == -INFINITY:
        return peak
    for i in range(n):
        term = a[i] + b[i] - peak
        if term > NEGLIGIBLE:
            total += exp(term)
    return peak + log(total)
