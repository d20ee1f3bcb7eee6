"""Forward-backward over joint states such as B+n. A word's probability sums over its tags."""

from libc.stdint cimport int16_t, uint16_t
from libc.stdlib cimport free

from hancut.kernels.cut.joint cimport JointDecoder
from hancut.kernels.base.lattice cimport Lattice, allows, ends_word, starts_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.decode.odds cimport odds_of

cdef double FAINTEST = 1e-100  # A state that can finish the text never rounds to one that cannot.

# A state that a character may have, and from which the text can be finished.
cdef struct Cell:
    double own     # the weight of the character in this state
    double after   # of all the ways to finish
    double so_far  # of all the ways to get here
    double inside  # of those that have the current word up to here
    int state

cdef struct Column:
    Cell* cells
    int count

cdef struct Moves:
    const int16_t* scores
    Py_ssize_t start  # the number of the state before the text, which follows the real ones
    const Odds* odds


cdef inline double move(Moves moves, Py_ssize_t source, Py_ssize_t target) noexcept nogil:
    if starts_word(target & 3):
        if source != moves.start and not ends_word(source & 3):
            return 0
    elif source >> 2 != target >> 2 or ends_word(source & 3):
        return 0
    return odds_of(moves.odds, -moves.scores[target * (moves.start + 1) + source])


cdef void backward(
    JointDecoder joint, Lattice lattice, Moves moves, Column* columns, Cell* cells
) noexcept nogil:
    cdef Py_ssize_t i, k, j
    cdef const Cell* target
    cdef double after, total
    cdef int state, count
    columns[lattice.length].count = 0
    for i in range(lattice.length - 1, -1, -1):
        count, total = 0, 0
        for k in range(joint.bounds[lattice.symbols[i]], joint.bounds[lattice.symbols[i] + 1]):
            state = joint.candidates[k]
            if not allows(lattice.gaps[i], state & 3):
                continue
            after = i == lattice.length - 1 and ends_word(state & 3)
            for j in range(columns[i + 1].count):
                target = &columns[i + 1].cells[j]
                after += move(moves, state, target.state) * target.own * target.after
            if after > 0:
                cells[count] = Cell(odds_of(moves.odds, -joint.emissions[k]), after, 0, 0, state)
                count += 1
                total += after
        for j in range(count):
            cells[j].after = max(cells[j].after / total, FAINTEST)
        columns[i] = Column(cells, count)
        cells += count


cdef void advance(Column before, Column here, Moves moves, bint word_starts) noexcept nogil:
    cdef Cell* cell
    cdef double weight, total = 0
    cdef int j, k
    for k in range(here.count):
        cell = &here.cells[k]
        for j in range(before.count):
            weight = move(moves, before.cells[j].state, cell.state) * cell.own
            cell.so_far += before.cells[j].so_far * weight
            cell.inside += before.cells[j].inside * weight
        if starts_word(cell.state & 3):
            cell.inside = cell.so_far * word_starts
        elif word_starts:
            cell.inside = 0
        total += cell.so_far
    for k in range(here.count):
        here.cells[k].so_far /= total
        here.cells[k].inside /= total


cdef void forward(const Column* columns, Moves moves, Task task) noexcept nogil:
    cdef Cell origin = Cell(1, 1, 1, 0, moves.start)
    cdef Column before = Column(&origin, 1)
    cdef const Cell* cell
    cdef Py_ssize_t at, word = task.first, start = task.ends[word - 1] if word else 0
    cdef double everything, ending, whole
    cdef int k
    for at in range(task.offset, task.ends[task.stop - 1]):
        advance(before, columns[at - task.offset], moves, at == start)
        before = columns[at - task.offset]
        if at < start:
            continue
        everything = ending = whole = 0
        for k in range(before.count):
            cell = &before.cells[k]
            everything += cell.so_far * cell.after
            ending += cell.so_far * cell.after * ends_word(cell.state & 3)
            whole += cell.inside * cell.after * ends_word(cell.state & 3)
        if task.cuts:
            task.cuts[at + 1] = <float>(ending / everything)
        if at + 1 == task.ends[word]:
            if task.words:
                task.words[word] = min(whole / everything, 1.0)
            word, start = word + 1, at + 1


cdef int weigh_jointly(Job job, const Odds* odds, Task task) except -1 nogil:
    cdef Moves moves = Moves(&job.joint.transitions[0], 4 * job.joint.tag_count, odds)
    cdef const uint16_t* symbols = job.lattice.symbols
    cdef Column* columns = NULL
    cdef Cell* cells = NULL
    cdef Py_ssize_t i, candidates = 0
    for i in range(job.lattice.length):
        candidates += job.joint.bounds[symbols[i] + 1] - job.joint.bounds[symbols[i]]
    try:
        resize(&columns, (job.lattice.length + 1) * sizeof(Column))
        resize(&cells, candidates * sizeof(Cell))
        backward(job.joint, job.lattice, moves, columns, cells)
        forward(columns, moves, task)
    finally:
        free(columns)
        free(cells)
    return 0
