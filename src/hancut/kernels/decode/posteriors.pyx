"""Forward-backward over the lattice that Viterbi reads: how probable each word and cut is."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.jointposteriors cimport weigh_jointly
from hancut.kernels.base.lattice cimport (
    CUT, FREE, START, B, E, Lattice, M, S, Transitions, allows, ends_word,
)
from hancut.kernels.base.memory cimport resize
from hancut.kernels.decode.odds cimport Odds, Task, odds_of, tabulate

from functools import lru_cache

cdef enum:
    WINDOW = 4096
    MARGIN = 160  # characters read on each side of a window; far beyond a score's influence
    WINDOWS_BETWEEN_SIGNAL_CHECKS = 16

cdef double RESCALE_BELOW = 1e-40, RESCALE_ABOVE = 1e40

# One weight a state.
cdef struct Weights:
    double b, m, e, s

cdef struct Step:
    Weights own    # of the character's scores; 0 for a state that the gaps forbid
    Weights after  # of all the ways to finish the text


@cython.final
cdef class Scale:
    cdef Odds odds

    def __cinit__(self, double points_per_nat):
        if not points_per_nat > 0:
            raise ValueError("points_per_nat must be positive")
        tabulate(&self.odds, points_per_nat)


scale_for = lru_cache(maxsize=16)(Scale)

# [gap before][gap after][state] is 0 if the state is allowed, and else far below any score.
cdef int[4][4][4] PENALTY
cdef int before, behind, state
for before in range(4):
    for behind in range(4):
        for state in range(4):
            PENALTY[before][behind][state] = -(1 << 20) * (
                not allows(before, state) or behind != FREE and (behind == CUT) != ends_word(state)
            )


cdef inline Weights own_weights(Lattice lattice, const Odds* odds, Py_ssize_t i) noexcept nogil:
    cdef const int* penalty = PENALTY[lattice.gaps[i]][lattice.gaps[i + 1]]
    cdef double[4] weights
    cdef int state, top = -(1 << 20)
    for state in range(4):
        top = max(top, lattice.scores[i].of[state] + penalty[state])
    for state in range(4):
        weights[state] = odds_of(odds, top - lattice.scores[i].of[state]) * (penalty[state] == 0)
    return Weights(weights[0], weights[1], weights[2], weights[3])


cdef void weigh_moves(const Transitions* t, const Odds* odds, Weights* moves) noexcept nogil:
    """Fill a row for each state and for START. Only the legal moves will be read."""
    cdef int row, top = max(t.to[0][1], t.to[0][2], t.to[1][1], t.to[1][2])
    top = max(top, t.to[2][0], t.to[2][3], t.to[3][0], t.to[3][3])
    for row in range(5):
        if row == START:
            top = max(t.to[row][0], t.to[row][3])
        moves[row] = Weights(
            odds_of(odds, top - t.to[row][0]), odds_of(odds, top - t.to[row][1]),
            odds_of(odds, top - t.to[row][2]), odds_of(odds, top - t.to[row][3]),
        )


cdef inline Weights times(Weights x, Weights y) noexcept nogil:
    return Weights(x.b * y.b, x.m * y.m, x.e * y.e, x.s * y.s)


cdef inline double total(Weights x) noexcept nogil:
    return (x.b + x.m) + (x.e + x.s)


cdef inline double rescale(Weights* x) noexcept nogil:
    """Bring a total that has drifted far back to 1, and return the factor used."""
    cdef double factor = total(x[0])
    if RESCALE_BELOW < factor < RESCALE_ABOVE:
        return 1
    factor = 1 / factor
    x[0] = times(x[0], Weights(factor, factor, factor, factor))
    return factor


cdef inline Weights advance(Weights x, const Weights* moves) noexcept nogil:
    return Weights(
        x.e * moves[<int>E].b + x.s * moves[<int>S].b,
        x.b * moves[<int>B].m + x.m * moves[<int>M].m,
        x.b * moves[<int>B].e + x.m * moves[<int>M].e,
        x.e * moves[<int>E].s + x.s * moves[<int>S].s,
    )


cdef inline Weights retreat(Weights x, const Weights* moves) noexcept nogil:
    return Weights(
        moves[<int>B].m * x.m + moves[<int>B].e * x.e,
        moves[<int>M].m * x.m + moves[<int>M].e * x.e,
        moves[<int>E].b * x.b + moves[<int>E].s * x.s,
        moves[<int>S].b * x.b + moves[<int>S].s * x.s,
    )


cdef void backward(
    Lattice lattice, const Odds* odds, const Weights* moves, Step* steps
) noexcept nogil:
    cdef Weights after = Weights(0, 0, 1, 1), own
    cdef Py_ssize_t i
    for i in range(lattice.length - 1, -1, -1):
        own = own_weights(lattice, odds, i)
        steps[i].own, steps[i].after = own, after
        after = retreat(times(own, after), moves)
        rescale(&after)


cdef void forward(Job job, const Weights* moves, const Step* steps, Task task) noexcept nogil:
    """`so_far` sums all paths, and `inside` only those that have the current word up to here."""
    cdef Py_ssize_t word, i, end
    cdef Py_ssize_t start = (job.ends[task.first - 1] if task.first else 0) - task.offset
    cdef Weights arriving = moves[<int>START], so_far, both, inside
    cdef double factor
    for i in range(start):
        so_far = times(arriving, steps[i].own)
        rescale(&so_far)
        arriving = advance(so_far, moves)
    for word in range(task.first, task.stop):
        end = job.ends[word] - task.offset
        inside = Weights(arriving.b, 0, 0, arriving.s)
        for i in range(start, end):
            so_far = times(arriving, steps[i].own)
            factor = rescale(&so_far)
            inside = times(times(inside, steps[i].own), Weights(factor, factor, factor, factor))
            both = times(so_far, steps[i].after)
            if task.cuts:
                task.cuts[task.offset + i + 1] = <float>((both.e + both.s) / total(both))
            if i < end - 1:
                inside = advance(Weights(inside.b, inside.m, 0, 0), moves)
            arriving = advance(so_far, moves)
        if task.words:
            inside = times(inside, steps[end - 1].after)
            task.words[word] = min((inside.e + inside.s) / total(both), 1.0)
        start = end


cdef int weigh_lattice(Job job, const Odds* odds, Task task) except -1 nogil:
    cdef Weights[5] moves
    cdef Step* steps = NULL
    if job.joint is not None:
        return weigh_jointly(job, odds, task)
    weigh_moves(&job.scorer.transitions, odds, moves)
    resize(&steps, job.lattice.length * sizeof(Step))
    backward(job.lattice, odds, moves, steps)
    forward(job, moves, steps, task)
    free(steps)
    return 0


cdef int weigh_windows(Job job, Text text, const Odds* odds, Task task) except -1 nogil:
    cdef Py_ssize_t lead = 0, start = 0, end, windows = 0
    while task.stop < job.count:
        task.first, task.stop = task.stop, task.stop + 1
        while task.stop < job.count and job.ends[task.stop] < start + WINDOW:
            task.stop += 1
        while job.ends[lead] < start - MARGIN:
            task.offset = job.ends[lead]
            lead += 1
        start = job.ends[task.stop - 1]
        end = min(start + MARGIN + job.user_words.longest, text.length)
        job.fill(text, task.offset, end)
        if job.user_words.has_splits:  # Decoding adds their gaps.
            job.decode(-1)
        weigh_lattice(job, odds, task)
        windows += 1
        if windows % WINDOWS_BETWEEN_SIGNAL_CHECKS == 0:
            with gil:
                PyErr_CheckSignals()
    return 0


cdef int weigh(Job job, Text text, Scale scale, double* words, float* cuts) except -1:
    """Weigh the words that the job has just cut."""
    if text.length and job.lattice.length == text.length:  # Cutting left it all on the lattice.
        return weigh_lattice(job, &scale.odds, Task(0, 0, job.count, words, cuts))
    with nogil:
        weigh_windows(job, text, &scale.odds, Task(0, 0, 0, words, cuts))
    return 0


cdef list confidences_of(Job job, Text text, object points_per_nat):
    cdef double* words = NULL
    cdef Py_ssize_t i
    resize(&words, job.count * sizeof(double))
    try:
        weigh(job, text, scale_for(points_per_nat), words, NULL)
        return [words[i] for i in range(job.count)]
    finally:
        free(words)


def word_confidences(Decoder segmenter not None, text, points_per_nat=None):
    """For each word of `segmenter.cut(text)`, the probability that exactly that span is a word."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start()
    try:
        job.analyse(view, False)
        return confidences_of(job, view, points_per_nat or segmenter.model.points_per_nat)
    finally:
        segmenter.finish(job)


def cut_probabilities(Decoder segmenter not None, text):
    """The probability of a cut at each offset from 0 to len(text), as a buffer of floats."""
    cdef Text view = text_of(text)
    cuts = memoryview(bytearray((view.length + 1) * sizeof(float))).cast("f")
    cdef float[::1] cells = cuts
    cdef Job job = segmenter.start()
    try:
        cells[0] = 1
        job.analyse(view, False)
        weigh(job, view, scale_for(segmenter.model.points_per_nat), NULL, &cells[0])
        return cuts
    finally:
        segmenter.finish(job)
