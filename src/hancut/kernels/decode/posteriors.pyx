"""Forward-backward over the lattice that Viterbi reads: how probable each word and cut is."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport character_at, is_line_break, text_of
from hancut.kernels.base.lattice cimport (
    CUT, FREE, START, B, E, Lattice, M, S, Transitions, allows, ends_word,
)
from hancut.kernels.base.memory cimport resize
from hancut.kernels.cut.cutter cimport LINE_START, LOOKAHEAD, WINDOW
from hancut.kernels.decode.decoder cimport LONG_TEXT, Decoder
from hancut.kernels.decode.jointposteriors cimport weigh_jointly
from hancut.kernels.decode.labeller cimport Label, Words
from hancut.kernels.decode.odds cimport Task, odds_of, tabulate

cdef enum:
    CHARACTERS_BETWEEN_SIGNAL_CHECKS = 1 << 16
    MOST_SCALES = 16

cdef double JOIN_POINTS_PER_NAT = 16
cdef double RESCALE_BELOW = 1e-40, RESCALE_ABOVE = 1e40

# One weight a state.
cdef struct Weights:
    double b, m, e, s

cdef struct Step:
    Weights own    # of the character's scores; 0 for a state that the gaps forbid
    Weights after  # of all the ways to finish the text


@cython.final
cdef class Scale:
    def __cinit__(self, double points_per_nat):
        if not points_per_nat > 0:
            raise ValueError("points_per_nat must be positive")
        tabulate(&self.odds, points_per_nat)


cdef dict scales = {}


cdef Scale scale_for(object points_per_nat):
    scale = scales.get(points_per_nat)
    if scale is None:
        if len(scales) >= MOST_SCALES:
            scales.clear()
        scale = scales[points_per_nat] = Scale(points_per_nat)
    return scale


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


cdef void forward(const Weights* moves, const Step* steps, Task task) noexcept nogil:
    """`so_far` sums all paths, and `inside` only those that have the current word up to here."""
    cdef Py_ssize_t word, i, end
    cdef Py_ssize_t start = (task.ends[task.first - 1] if task.first else 0) - task.offset
    cdef Weights arriving = moves[<int>START], so_far, both, inside
    cdef double factor
    for i in range(start):
        so_far = times(arriving, steps[i].own)
        rescale(&so_far)
        arriving = advance(so_far, moves)
    for word in range(task.first, task.stop):
        end = task.ends[word] - task.offset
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
    forward(moves, steps, task)
    free(steps)
    return 0


cdef inline bint breaks_line(Text text, Py_ssize_t at) noexcept nogil:
    return is_line_break(character_at(text, at))


cdef int weigh_windows(Job job, Text text, const Odds* odds, Task task, Py_ssize_t count) except -1 nogil:
    """A window has whole words of one line, and reads LOOKAHEAD characters past either end."""
    cdef Py_ssize_t lead = 0, line = 0, start = 0, checked = 0
    while task.stop < count:
        task.first, task.stop = task.stop, task.stop + 1
        if breaks_line(text, start):
            line = start = task.offset = task.ends[task.first]
            lead = task.stop
            if task.words:
                task.words[task.first] = 1
            if task.cuts:
                task.cuts[start] = 1
            continue
        while (
            task.stop < count and task.ends[task.stop] < start + WINDOW
            and not breaks_line(text, task.ends[task.stop - 1])
        ):
            task.stop += 1
        while task.ends[lead] < start - LOOKAHEAD:
            task.offset = task.ends[lead]
            lead += 1
        start = task.ends[task.stop - 1]
        job.fill(text, line, task.offset, min(start + LOOKAHEAD + job.user_words.longest, text.length))
        if job.user_words.has_splits:  # Decoding adds their gaps.
            job.decode(LINE_START)
        weigh_lattice(job, odds, task)
        if start - checked > CHARACTERS_BETWEEN_SIGNAL_CHECKS:
            checked = start
            with gil:
                PyErr_CheckSignals()
    return 0


cdef inline double chance_of_join(Label label) noexcept nogil:
    return 1 / (1 + exp(min(-label.join / JOIN_POINTS_PER_NAT, 700.0)))


cdef void weigh_joins(Words fine, double* words, float* cuts) noexcept nogil:
    """A coarse word needs its least sure fine word, each join inside it, and none at its ends."""
    cdef Py_ssize_t i, count = 0
    cdef double after, joins = 1, least = 1
    for i in range(fine.count):
        after = chance_of_join(fine.labels[i + 1]) if i + 1 < fine.count else 0
        if cuts:
            cuts[fine.ends[i]] *= <float>(1 - after)
        if words:
            least = min(least, words[i])
            if after > 0.5:
                joins *= after
            else:
                words[count] = least * joins * (1 - after)
                count, joins, least = count + 1, 1 - after, 1


cdef int weigh(Job job, Text text, Scale scale, double* words, float* cuts) except -1 nogil:
    cdef Words fine = job.labeller.fine if job.coarse else Words(job.ends, NULL, job.count)
    if text.length and job.lattice.length == text.length:  # Cutting left it all on the lattice.
        weigh_lattice(job, &scale.odds, Task(0, fine.ends, 0, fine.count, words, cuts))
    else:
        weigh_windows(job, text, &scale.odds, Task(0, fine.ends, 0, 0, words, cuts), fine.count)
    if job.coarse:
        weigh_joins(fine, words, cuts)
    return 0


cdef int weigh_politely(Job job, Text text, Scale scale, double* words, float* cuts) except -1:
    """Other threads run during a long text."""
    if text.length < LONG_TEXT:
        return weigh(job, text, scale, words, cuts)
    with nogil:
        weigh(job, text, scale, words, cuts)
    return 0


cdef list confidences_of(Job job, Text text, object points_per_nat):
    cdef double* words = NULL
    cdef Py_ssize_t i
    resize(&words, text.length * sizeof(double))
    try:
        weigh_politely(job, text, scale_for(points_per_nat), words, NULL)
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
        weigh_politely(job, view, scale_for(segmenter.model.points_per_nat), NULL, &cells[0])
        return cuts
    finally:
        segmenter.finish(job)
