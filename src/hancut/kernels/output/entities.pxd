cimport cython
from libc.stdint cimport uint8_t, uint64_t

from hancut.kernels.base.characters cimport BASIC_PLANE, Text
from hancut.kernels.decode.decoder cimport Decoder, Job

cdef enum:
    MEMO_BITS = 15

cdef struct Mention:
    Py_ssize_t start, end
    int label  # a number in Finder.labels
    uint64_t word_ends  # until the rule has been asked, bit n is set if a word ends at start + n

cdef struct Read:
    Text text
    Py_ssize_t first, stop  # its entities are mentions[first:stop]


@cython.final
cdef class Rule:
    cdef readonly object pattern
    cdef readonly tuple labels
    cdef uint8_t uses[BASIC_PLANE]
    cdef uint64_t memo[1 << MEMO_BITS]


# The entities of several texts, for one thread. The texts must outlive it.
#
#     job = decoder.start(False, True)
#     try:
#         with nogil:
#             finder.add(job, text)  # for each text
#     finally:
#         decoder.finish(job)
#     finder.settle()  # and read finder.reads and finder.mentions
@cython.final
cdef class Finder:
    cdef Rule rule
    cdef tuple labels  # the model's, then the rule's
    cdef int first_of_rule
    cdef Read* reads
    cdef Mention* mentions
    cdef Py_ssize_t read_count, read_capacity, count, capacity

    cdef int add(self, Job job, Text text) except -1 nogil
    cdef int append(self, Mention mention) except -1 nogil
    cdef int settle(self) except -1
    cdef list entities(self, Read read)
