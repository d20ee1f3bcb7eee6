"""Viterbi for any number of states. It gives exactly what hancut.hmm.reference gives.

Up to four states, it records back-pointers. With more, it keeps each step's scores instead: the
quadratic loop is then only additions and maxima, which the compiler vectorises, and the way back
works out the one pointer that it needs at each step.
"""

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from hancut.kernels.hmm.lattice cimport Four, Lattice, ShortRow, Three, Two, larger, largest, poll

import numpy as np

from hancut.kernels.hmm.lattice import impossible

# A step's back-pointers share one byte: bits 2s and 2s + 1 hold the state that s came from.
cdef enum:
    POINTER_BITS = 2
    POINTER_MASK = 3


def viterbi(Lattice lattice not None):
    """The summed log probability of each sequence's best path, and those paths end to end."""
    cdef Py_ssize_t[::1] path = np.empty(lattice.n_steps, dtype=np.intp)
    cdef double score = -INFINITY
    if lattice.n_states == 2:
        score = by_pointers(<Two*>NULL, lattice, path)
    elif lattice.n_states == 3:
        score = by_pointers(<Three*>NULL, lattice, path)
    elif lattice.n_states == 4:
        score = by_pointers(<Four*>NULL, lattice, path)
    if score == -INFINITY:  # The scores also show where an impossible sequence fails.
        score = by_scores(lattice, path)
    return score, path.base


cdef double by_pointers(ShortRow* _, Lattice lattice, Py_ssize_t[::1] path) except? -1:
    cdef Py_ssize_t n = sizeof(ShortRow) // sizeof(double), mask = lattice.poll_mask
    cdef Py_ssize_t sequence, begin, end, step, state, previous, winner, packed
    cdef uint8_t[::1] pointer_space = np.empty(lattice.longest + 1, dtype=np.uint8)
    cdef uint8_t* pointers = &pointer_space[0]
    cdef const ShortRow* transitions = <const ShortRow*>&lattice.transitions[0, 0]
    cdef const ShortRow* emissions
    cdef const Py_ssize_t* rows
    cdef ShortRow before, after
    cdef double best, score, total = 0
    with nogil:
        for sequence in range(lattice.n_sequences):
            begin, end = lattice.bounds[sequence], lattice.bounds[sequence + 1]
            if begin == end:
                continue
            emissions, rows = <const ShortRow*>&lattice.emissions[0, 0], &lattice.rows[0]
            poll(begin, mask)
            for state in range(n):
                before.at[state] = lattice.start[state] + emissions[rows[begin]].at[state]
            for step in range(begin + 1, end):
                poll(step, mask)
                packed = 0
                for state in range(n):
                    best, winner = before.at[0] + transitions[0].at[state], 0
                    for previous in range(1, n):
                        score = before.at[previous] + transitions[previous].at[state]
                        winner = choose(score > best, previous, winner)
                        best = larger(best, score)
                    after.at[state] = best + emissions[rows[step]].at[state]
                    packed |= winner << POINTER_BITS * state
                for state in range(n):
                    before.at[state] = after.at[state]
                pointers[step - begin] = <uint8_t>packed

            total += largest(before.at, n)
            state = path[end - 1] = best_state(before.at, n)
            for step in range(end - 1, begin, -1):
                state = (pointers[step - begin] >> POINTER_BITS * state) & POINTER_MASK
                path[step - 1] = state
    return total


cdef double by_scores(Lattice lattice, Py_ssize_t[::1] path) except? -1:
    cdef Py_ssize_t n = lattice.n_states, sequence, begin, length, step
    cdef double[:, ::1] scores = np.empty((lattice.longest, n))
    cdef const double[:, ::1] arrivals = np.ascontiguousarray(np.transpose(lattice.transitions))
    cdef double best, total = 0
    with nogil:
        for sequence in range(lattice.n_sequences):
            begin = lattice.bounds[sequence]
            length = lattice.bounds[sequence + 1] - begin
            if length == 0:
                continue
            fill_scores(lattice, begin, length, &scores[0, 0])
            best = largest(&scores[length - 1, 0], n)
            if best == -INFINITY:
                step = 0
                while largest(&scores[step, 0], n) > -INFINITY:
                    step += 1
                with gil:
                    raise impossible(sequence, step)
            total += best
            trace_back(&scores[0, 0], &arrivals[0, 0], n, length, &path[begin])
    return total


cdef int fill_scores(
    Lattice lattice, Py_ssize_t begin, Py_ssize_t length, double* scores
) except -1 nogil:
    cdef Py_ssize_t n = lattice.n_states, step, state
    cdef const double* emission
    for step in range(begin, begin + length):
        poll(step, lattice.poll_mask)
        if step == begin:
            for state in range(n):
                scores[state] = lattice.start[state]
        else:
            best_arrivals(scores - n, &lattice.transitions[0, 0], n, scores)
        emission = &lattice.emissions[lattice.rows[step], 0]
        for state in range(n):
            scores[state] += emission[state]
        scores += n
    return 0


cdef inline void best_arrivals(
    const double* before, const double* moves, Py_ssize_t n, double* after
) noexcept nogil:
    """Takes four previous states at a time, so as to pass over `after` less often."""
    cdef Py_ssize_t state, previous = 0
    cdef double a, b, c, d
    for state in range(n):
        after[state] = -INFINITY
    while previous + 4 <= n:
        a, b = before[previous], before[previous + 1]
        c, d = before[previous + 2], before[previous + 3]
        for state in range(n):
            after[state] = larger(
                larger(
                    larger(a + moves[state], b + moves[n + state]),
                    larger(c + moves[2 * n + state], d + moves[3 * n + state]),
                ),
                after[state],
            )
        previous += 4
        moves += 4 * n
    for previous in range(previous, n):
        a = before[previous]
        for state in range(n):
            after[state] = larger(a + moves[state], after[state])
        moves += n


cdef void trace_back(
    const double* scores, const double* arrivals, Py_ssize_t n, Py_ssize_t length, Py_ssize_t* path
) noexcept nogil:
    cdef Py_ssize_t step, state = best_state(scores + (length - 1) * n, n)
    path[length - 1] = state
    for step in range(length - 2, -1, -1):
        state = best_previous(scores + step * n, arrivals + state * n, n)
        path[step] = state


cdef inline Py_ssize_t best_previous(
    const double* scores, const double* moves, Py_ssize_t n
) noexcept nogil:
    cdef Py_ssize_t previous, winner = 0
    cdef double score, best = scores[0] + moves[0]
    for previous in range(1, n):
        score = scores[previous] + moves[previous]
        winner = choose(score > best, previous, winner)
        best = larger(best, score)
    return winner


cdef inline Py_ssize_t best_state(const double* scores, Py_ssize_t n) noexcept nogil:
    cdef Py_ssize_t state, winner = 0
    cdef double best = scores[0]
    for state in range(1, n):
        winner = choose(scores[state] > best, state, winner)
        best = larger(best, scores[state])
    return winner


cdef inline Py_ssize_t choose(bint first, Py_ssize_t a, Py_ssize_t b) noexcept nogil:
    """`a if first else b` without a branch, which the processor would often guess wrong."""
    return b ^ ((a ^ b) & -<Py_ssize_t>first)
