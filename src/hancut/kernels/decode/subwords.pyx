"""Finds the known words inside a word or a text.

Known are the user's words and, unless `lexicon` is false, those of the model's lexicon.
A unit is what the writing system holds together: a Latin word, a number or a grapheme cluster.
Nothing here starts or ends inside one.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New
from libc.stdint cimport uint32_t
from libc.stdlib cimport free, qsort

from hancut.kernels.base.characters cimport DIGIT, LETTER, SYLLABLE, slice_of, text_of
from hancut.kernels.cut.constraints cimport mark_gaps
from hancut.kernels.decode.decoder cimport Decoder
from hancut.kernels.cut.features cimport KIND_MASK
from hancut.kernels.base.lattice cimport JOINED, LONGEST_MATCH
from hancut.kernels.base.memory cimport resize
from hancut.kernels.lexicon.packing cimport Node, Walk, is_child, probe, start_walk
from hancut.kernels.base.strings cimport SIGNAL_MASK, put, substring, substrings
from hancut.kernels.cut.userwords cimport ABSENT, ROLE_MASK, SPLIT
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
    job.scorer.alphabet.load(job.lattice, text, 0, text.length)
    mark_gaps(job.lattice)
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
    cdef Walk next_walk, walk = start_walk(job.lattice.symbols[start])
    cdef uint32_t symbol
    cdef Search search = start_search(job.lattice.characters + start)
    cdef Py_ssize_t end, first_end = unit_end(job, start)
    cdef const Node* node
    cdef bint in_model = lexicon, in_user = job.user_words.longest > 0, known
    cdef int role
    for end in range(start + 2, job.lattice.length + 1):
        known = False
        if in_model:
            symbol = job.lattice.symbols[end - 1]
            next_walk = probe(&job.scorer.trie, walk, symbol)
            node = &job.scorer.trie.nodes[next_walk.node]
            in_model = is_child(node, walk.node, symbol)
            known = in_model and node.entry & KIND_MASK != 0
            in_model = in_model and end - start < LONGEST_MATCH
            walk = next_walk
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


cdef int add_sub_words(
    Job job, bint lexicon, Text word, Py_ssize_t offset, Spans spans
) except -1 nogil:
    """Add the known words, Latin words and numbers inside `word`, shortest first."""
    cdef Py_ssize_t end, start = 0, first = spans.count
    if word.length <= 2:
        return 0
    load_units(job, word)
    while start < word.length - 1:
        end = unit_end(job, start)
        if end > start + 1 and job.lattice.classes[start] in (LETTER, DIGIT, SYLLABLE):
            spans.add(offset + start, offset + end)
        add_known(job, lexicon, start, offset, spans)
        if start == 0 and spans.count > first:  # The word itself is no sub-word.
            spans.count -= spans.items[spans.count - 1].end == offset + word.length
        start = end
        if spans.count - first > SIGNAL_MASK:  # Sorting all of an endless word would block Ctrl-C.
            qsort(spans.items + first, spans.count - first, sizeof(Span), by_length)
            first = spans.count
            with gil:
                PyErr_CheckSignals()
    if word.length > 3 and spans.count > first + 1:
        qsort(spans.items + first, spans.count - first, sizeof(Span), by_length)
    return 0


cdef Spans find_spans(Job job, Text text, bint search, bint lexicon=True):
    """The words that the job found in `text`; with `search`, each after its sub-words."""
    cdef Spans spans = Spans.__new__(Spans)
    cdef Py_ssize_t i, end, start = 0
    spans.reserve(job.count)
    for i in range(job.count):
        end = job.ends[i]
        if search and end - start > 2:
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


def cut_known(Decoder segmenter not None, text, bint lexicon=True):
    """Return the words of `cut`, with any that is not known broken into known pieces."""
    cdef Text view = text_of(text)
    cdef Job job = segmenter.start()
    try:
        job.analyse(view, False)
        split_unknown(job, view, lexicon)
        return substrings(view, job.ends, job.count)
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
