cimport cython
from libc.stdint cimport int32_t, int64_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.cut.features cimport Scorer
from hancut.kernels.cut.joint cimport JointDecoder
from hancut.kernels.base.lattice cimport Lattice
from hancut.kernels.tag.tagger cimport WordTagger
from hancut.kernels.cut.userwords cimport UserWords

cdef enum:
    LONG_TEXT = 4096  # characters for which releasing the GIL pays


# One thread's use of a Decoder: scratch space, results, and user words that will not change.
#
#     job = decoder.start()
#     try:
#         with nogil:
#             job.cut(text)  # and read job.ends[:job.count]
#     finally:
#         decoder.finish(job)
@cython.final
cdef class Job:
    cdef Scorer scorer
    cdef JointDecoder joint
    cdef WordTagger tagger
    cdef UserWords user_words
    cdef int64_t bonus
    cdef Lattice lattice
    cdef Py_ssize_t* ends  # of the words found, as offsets into their text
    cdef int32_t* tags     # parallel to `ends`; numbers in Decoder.tag_names
    cdef Py_ssize_t count, capacity

    cdef int reserve(self, Py_ssize_t more) except -1 nogil
    cdef int fill(self, Text text, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef int decode(self, int previous) except -1 nogil
    cdef int cut(self, Text text) except -1 nogil
    cdef int tag(self, Text text, Py_ssize_t first) except -1 nogil
    cdef int analyse(self, Text text, bint tags) except -1


cdef class Decoder:
    cdef readonly object model
    cdef readonly list tag_names  # the model's, then those of user words
    cdef dict tag_numbers
    cdef Scorer scorer
    cdef JointDecoder joint
    cdef WordTagger tagger
    cdef UserWords words
    cdef int64_t bonus
    cdef Job spare

    cdef Job start(self, bint tags=*)
    cdef void finish(self, Job job) noexcept
    cdef int put(self, object word, unsigned int value) except -1
