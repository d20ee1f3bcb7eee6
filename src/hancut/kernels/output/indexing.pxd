cimport cython
from libc.stdint cimport uint8_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.decode.decoder cimport Decoder, Job
from hancut.kernels.decode.subwords cimport Spans
from hancut.kernels.output.stopwords cimport StopList


# The index terms of one text or of several, as pieces of one folded copy of them all.
#
#     job = indexer.start()
#     try:
#         with nogil:
#             indexer.add(job, text)  # and read indexer.terms, in indexer.text
#     finally:
#         indexer.decoder.finish(job)
@cython.final
cdef class Indexer:
    cdef Decoder decoder
    cdef StopList stop_words
    cdef frozenset tags
    cdef bytes tag_is_wanted
    cdef const uint8_t* wanted_tags
    cdef bint normalizes
    cdef str composed
    cdef Text text
    cdef Py_ssize_t room  # bytes
    cdef uint8_t* roles
    cdef Spans terms, pairs

    cdef Job start(self)
    cdef void clear(self) noexcept nogil
    cdef int add(self, Job job, Text text) except -1 nogil
    cdef bint append(self, Text text) except -1 nogil
    cdef int mark_words(self, Job job, Text text) except -1 nogil
    cdef void mark_fine_words(self, Job job) noexcept nogil
    cdef int repeat_joining_pairs(self, Job job, Text text, Py_ssize_t offset) except -1 nogil
    cdef int add_terms(self, Text text, Py_ssize_t offset) except -1 nogil
    cdef list strings(self, Py_ssize_t first, Py_ssize_t last)
