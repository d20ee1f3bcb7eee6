"""Finds the known words inside a word or a text.

Known are the user's words and, unless `lexicon` is false, those of the model's lexicon.
A unit is what the writing system holds together: a Latin word, a number or a grapheme cluster.
Only its parts, such as the iPhone of iPhone15, start or end inside one.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport free, qsort

from hancut.kernels.base.characters cimport DIGIT, LETTER, SYLLABLE, slice_of, text_of
from hancut.kernels.base.lattice cimport GLUED, JOINED, LONGEST_MATCH
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport SIGNAL_MASK, put, substring
from hancut.kernels.cut.constraints cimport mark_gaps
from hancut.kernels.cut.userwords cimport ABSENT, ROLE_MASK, SPLIT, fold_lattice
from hancut.kernels.decode.decoder cimport Decoder
from hancut.kernels.decode.labeller cimport Words
from hancut.kernels.lexicon.lexicon cimport Node, base_of, confirmed, kind_of, root_of
from hancut.kernels.lexicon.wordtable cimport Search, may_go_on, next_value, start_search


@cython.final
cdef class Spans:
    def __dealloc__(self):
        free(self.items)

    cdef int reserve(self, Py_ssize_t more) except -1 nogil:
        if self.count + more > self.capacity:
            resize(&self.items, (self.count + more + 8) * 3 // 2 * sizeof(Span))
            self.capacity = (self.count + more + 8) * 3 // 2
        return 0

    cdef int add(self, Py_ssize_t start, Py_ssize_t end) except -1 nogil:
        self.reserve(1)
        self.items[self.count] = Span(start, end, SUB_WORD)
        self.count += 1
        return 0

    cdef list strings(self, Text text):
        cdef list words = PyList_New(self.count)
        cdef Py_ssize_t i
        for i in range(self.count):
            put(words, i, substring(text, self.items[i].start, self.items[i].end))
        return words


cdef inline int load_units(Job job, Text text) except -1 nogil:
    job.scorer.alphabet.load(job.lattice, text, 0, text.length, False)
    mark_gaps(job.lattice)
    if job.user_words.longest:
        fold_lattice(job.lattice)
    return 0


cdef inline Py_ssize_t unit_end(Job job, Py_ssize_t start) noexcept nogil:
    cdef Py_ssize_t end = start + 1
    while job.lattice.gaps[end] >= JOINED:
        end += 1
    return end


cdef int add_known(
    Job job, bint lexicon, Py_ssize_t start, Py_ssize_t offset, Spans spans
) except -1 nogil:
    """Add the known words of several units that begin at `start` on the lattice, shortest first."""
    cdef const Node* nodes = job.scorer.lexicon.nodes
    cdef const uint16_t* symbols = job.lattice.symbols
    cdef uint32_t symbol, base = job.scorer.lexicon.roots[root_of(symbols[start], symbols[start + 1])]
    cdef Search search
    cdef Py_ssize_t end, first_end = unit_end(job, start)
    cdef const Node* node
    cdef bint in_model = lexicon, in_user = job.user_words.longest > 0, known
    cdef int role
    if in_user:
        search = start_search(job.lattice.folded + start)
    for end in range(start + 2, job.lattice.length + 1):
        known = False
        if in_model:
            symbol = symbols[end - 1]
            node = &nodes[confirmed(nodes, base + symbol, symbol)]
            known, base = kind_of(node) != 0, base_of(node)
            in_model = base != 0 and end - start < LONGEST_MATCH
        if in_user:
            role = next_value(job.user_words.table, &search) & ROLE_MASK
            in_user = may_go_on(&search) and search.length < job.user_words.longest
            if role != ABSENT:
                known = role != SPLIT
        if known and end > first_end and job.lattice.gaps[end] < JOINED:
            spans.add(offset + start, offset + end)
        if not (in_model or in_user):
            break
    return 0


cdef int by_length(const void* first, const void* second) noexcept nogil:
    cdef const Span* a = <const Span*>first
    cdef const Span* b = <const Span*>second
    cdef Py_ssize_t order = (a.end - a.start) - (b.end - b.start) or a.start - b.start
    return (order > 0) - (order < 0)


cdef int add_parts(
    Job job, Py_ssize_t start, Py_ssize_t end, Py_ssize_t offset, Spans spans
) except -1 nogil:
    """Add a unit's runs of letters and its numbers, if they are longer than one character."""
    cdef Py_ssize_t at
    for at in range(start + 1, end + 1):
        if at == end or job.lattice.gaps[at] != GLUED:
            if at > start + 1 and job.lattice.classes[start] in (LETTER, DIGIT):
                spans.add(offset + start, offset + at)
            start = at
    return 0


cdef int add_fine_words(Words fine, Py_ssize_t start, Py_ssize_t end, Spans spans) except -1 nogil:
    cdef Py_ssize_t middle, low = 0, high = fine.count
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if fine.ends[middle] <= start else (low, middle)
    while low < fine.count and fine.ends[low] <= end:
        spans.add(start, fine.ends[low])
        start, low = fine.ends[low], low + 1
    return 0


cdef void tidy(Spans spans, Py_ssize_t first, Py_ssize_t whole) noexcept nogil:
    """Sort the spans from `first` on, and drop repeats and any that is the `whole` word."""
    cdef Py_ssize_t i, count = first
    cdef Span* items = spans.items
    if spans.count > first + 1:
        qsort(items + first, spans.count - first, sizeof(Span), by_length)
    for i in range(first, spans.count):
        items[count] = items[i]
        count += items[i].end - items[i].start < whole and (
            count == first or by_length(items + count - 1, items + count) != 0
        )
    spans.count = count


cdef int add_sub_words(
    Job job, bint lexicon, Text word, Py_ssize_t offset, Spans spans
) except -1 nogil:
    """Add the fine and known words, Latin words and numbers inside `word`, shortest first."""
    cdef Py_ssize_t end, start = 0, first = spans.count
    if job.coarse:
        add_fine_words(job.labeller.fine, offset, offset + word.length, spans)
    if word.length > 2:
        load_units(job, word)
    while start < word.length - 1 and word.length > 2:
        end = unit_end(job, start)
        if end > start + 1 and job.lattice.classes[start] in (LETTER, DIGIT, SYLLABLE):
            spans.add(offset + start, offset + end)
            add_parts(job, start, end, offset, spans)
        add_known(job, lexicon, start, offset, spans)
        start = end
        if spans.count - first > SIGNAL_MASK:  # Sorting all of an endless word would block Ctrl-C.
            tidy(spans, first, word.length)
            first = spans.count
            with gil:
                PyErr_CheckSignals()
    tidy(spans, first, word.length)
    return 0


cdef Spans find_spans(Job job, Text text, bint search, bint lexicon=True):
    """The words that the job found in `text`; with `search`, each after its sub-words."""
    cdef Spans spans = Spans.__new__(Spans)
    cdef Py_ssize_t i, end, start = 0
    spans.reserve(job.count)
    for i in range(job.count):
        end = job.ends[i]
        if search and end - start > 2 - job.coarse:
            add_sub_words(job, lexicon, slice_of(text, start, end), start, spans)
            spans.reserve(job.count - i)
        spans.items[spans.count] = Span(start, end, i)
        spans.count += 1
        start = end
        if i & SIGNAL_MASK == SIGNAL_MASK:
            PyErr_CheckSignals()
    return spans


cdef int split_unknown(Job job, Text text, bint lexicon) except -1:
    """Replace each word of the job that is not known with its longest known pieces."""
    cdef Spans words = find_spans(job, text, False), pieces = Spans.__new__(Spans)
    cdef Py_ssize_t i, at
    cdef Span word
    job.count = 0
    job.reserve(text.length)
    for i in range(words.count):
        word = words.items[i]
        load_units(job, slice_of(text, word.start, word.end))
        at = word.start
        while at < word.end:
            pieces.count = 0
            pieces.add(at, word.start + unit_end(job, at - word.start))
            add_known(job, lexicon, at - word.start, word.start, pieces)
            at = job.ends[job.count] = pieces.items[pieces.count - 1].end
            job.count += 1
        if i & SIGNAL_MASK == SIGNAL_MASK:
            PyErr_CheckSignals()
    return 0


def cut_for_search(Decoder segmenter not None, text):
    """Return the words of `cut`, each after the known words inside it, shortest first."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start()
    try:
        job.analyse(view, False)
        return find_spans(job, view, True).strings(view)
    finally:
        segmenter.finish(job)


def cut_all(Decoder segmenter not None, text, bint lexicon=True):
    """Return every known word in `text`, overlapping or not, and whatever lies between them."""
    cdef Text view = text_of(text)
    cdef Spans spans = Spans.__new__(Spans)
    cdef Py_ssize_t end, before, start = 0, covered = 0, units = 0
    cdef Job job = segmenter.start()
    try:
        load_units(job, view)
        while start < view.length:
            end, before = unit_end(job, start), spans.count
            add_known(job, lexicon, start, 0, spans)
            if spans.count > before:
                covered = max(covered, spans.items[spans.count - 1].end)
            elif start >= covered:
                spans.add(start, end)
            start = end
            units += 1
            if units & SIGNAL_MASK == SIGNAL_MASK:
                PyErr_CheckSignals()
        return spans.strings(view)
    finally:
        segmenter.finish(job)
