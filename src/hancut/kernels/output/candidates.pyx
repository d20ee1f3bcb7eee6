"""Gathers the words of a text that could be its keywords, and weighs them."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport fabs
from libc.stdlib cimport free

from hancut.kernels.base.characters cimport Text, text_of
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.base.folding cimport fold_word
from hancut.kernels.base.memory cimport resize
from hancut.kernels.base.strings cimport SIGNAL_MASK, substring
from hancut.kernels.output.figures cimport is_address, is_figure
from hancut.kernels.output.terms cimport classes_in, has_content

cdef enum:
    REJECTED = -1
    MOST_ROUNDS = 100

cdef double DAMPING = 0.85
cdef double TOLERANCE = 1e-5

cdef struct Occurrence:
    Py_ssize_t position  # among all the words of the text
    Py_ssize_t candidate

cdef struct Vertex:
    double rank, degree, received, share


@cython.final
cdef class Candidates:
    """The distinct terms of two or more characters, in the order in which they first occur.

    Spellings that fold together are one candidate. With `tags`, only words that have one count.
    Unless `figures` is true, numbers, dates, URLs and mail addresses are left out.
    """

    cdef readonly list words  # as first spelled
    cdef readonly list keys   # folded
    cdef readonly list tags   # as first tagged; empty unless `tags` was given
    cdef Occurrence* occurrences
    cdef Py_ssize_t total

    def __cinit__(self, Decoder segmenter not None, text, stop_words, frozenset tags, bint figures):
        cdef Text view = text_of(text)
        cdef dict numbers = {}
        cdef Py_ssize_t i, start, candidate, end = 0
        cdef Job job = segmenter.start(tags is not None)
        self.words, self.keys, self.tags = [], [], []
        tag = None
        try:
            job.analyse(view, tags is not None)
            resize(&self.occurrences, job.count * sizeof(Occurrence))
            for i in range(job.count):
                if i & SIGNAL_MASK == SIGNAL_MASK:
                    PyErr_CheckSignals()
                start, end = end, job.ends[i]
                if end - start < 2:
                    continue
                if tags is not None:
                    tag = segmenter.tag_names[job.tags[i]]
                    if tag not in tags:
                        continue
                word = substring(view, start, end)
                key = fold_word(<str>word)
                number = numbers.get(key)
                if number is None:
                    number = numbers[key] = self.admit(word, key, tag, stop_words, figures)
                candidate = number
                if candidate != REJECTED:
                    self.occurrences[self.total] = Occurrence(i, candidate)
                    self.total += 1
        finally:
            segmenter.finish(job)

    def __dealloc__(self):
        free(self.occurrences)

    cdef Py_ssize_t admit(self, str word, str key, tag, stop_words, bint figures) except -2:
        cdef unsigned int classes = classes_in(text_of(word))
        # A set that a jieba user assigned has not been folded, so both spellings are tried.
        if not has_content(classes) or key in stop_words or key is not word and word in stop_words:
            return REJECTED
        if not figures and (is_figure(text_of(key)) or is_address(text_of(key))):
            return REJECTED
        self.words.append(word)
        self.keys.append(key)
        if tag is not None:
            self.tags.append(tag)
        return len(self.words) - 1

    cdef Vertex* new_vertices(self) except NULL:
        cdef Vertex* vertices = NULL
        cdef Py_ssize_t i
        resize(&vertices, len(self.words) * sizeof(Vertex))
        for i in range(len(self.words)):
            vertices[i] = Vertex(1, 0, 0, 1)
        return vertices

    def tfidf(self, dict idf not None, double unseen):
        """Each candidate's share of the occurrences, times its weight in `idf` or else `unseen`."""
        cdef Vertex* vertices = self.new_vertices()
        cdef Py_ssize_t i
        cdef list weights = []
        try:
            for i in range(self.total):
                vertices[self.occurrences[i].candidate].received += 1
            for i in range(len(self.keys)):
                rarity = idf.get(self.keys[i])
                weights.append(
                    vertices[i].received / self.total * (unseen if rarity is None else <double>rarity)
                )
            return weights
        finally:
            free(vertices)

    cdef void spread(self, Vertex* vertices, Py_ssize_t window) noexcept:
        """Give each vertex the `share` of its neighbours, once for each time they meet."""
        cdef Occurrence here, there
        cdef Py_ssize_t i, j
        for i in range(self.total):
            here = self.occurrences[i]
            for j in range(i + 1, self.total):
                there = self.occurrences[j]
                if there.position - here.position >= window:
                    break
                if here.candidate != there.candidate:
                    vertices[here.candidate].received += vertices[there.candidate].share
                    vertices[there.candidate].received += vertices[here.candidate].share

    def textrank(self, Py_ssize_t window):
        """PageRank over candidates fewer than `window` words apart, scaled so that the best is 1."""
        cdef Vertex* vertices = self.new_vertices()
        cdef Py_ssize_t i, count = len(self.words)
        cdef double rank, change, highest = 1
        try:
            self.spread(vertices, window)
            for i in range(count):
                vertices[i].degree = max(vertices[i].received, 1)
            for _ in range(MOST_ROUNDS):
                for i in range(count):
                    vertices[i].share, vertices[i].received = vertices[i].rank / vertices[i].degree, 0
                self.spread(vertices, window)
                change = highest = 0
                for i in range(count):
                    rank = 1 - DAMPING + DAMPING * vertices[i].received
                    change, highest = max(change, fabs(rank - vertices[i].rank)), max(highest, rank)
                    vertices[i].rank = rank
                if change <= TOLERANCE * highest:
                    break
                PyErr_CheckSignals()
            return [vertices[i].rank / highest for i in range(count)]
        finally:
            free(vertices)


def best(list weights not None, top):
    """The indices of the `top` highest weights, or of all for None. Ties keep their order."""
    return sorted(range(len(weights)), key=weights.__getitem__, reverse=True)[:top]
