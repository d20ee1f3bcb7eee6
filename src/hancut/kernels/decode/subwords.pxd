cimport cython

from hancut.kernels.base.characters cimport Text
from hancut.kernels.decode.decoder cimport Job

cdef enum:
    SUB_WORD = -1

cdef struct Span:
    Py_ssize_t start, end
    Py_ssize_t word  # its number in the job's `ends` and `tags`, or SUB_WORD


# Pieces of one text, which may overlap.
@cython.final
cdef class Spans:
    cdef Span* items
    cdef Py_ssize_t count, capacity

    cdef int reserve(self, Py_ssize_t more) except -1 nogil
    cdef int add(self, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef list strings(self, Text text)


cdef int add_sub_words(
    Job job, bint lexicon, Text word, Py_ssize_t offset, Spans spans
) except -1 nogil
cdef Spans find_spans(Job job, Text text, bint search, bint lexicon=*)
cdef int split_unknown(Job job, Text text, bint lexicon) except -1
