from hancut.kernels.cut.userwords cimport UserWords
from hancut.kernels.decode.job cimport LONG_TEXT, Job
from hancut.kernels.tag.conventions cimport Conventions


cdef class Decoder:
    cdef readonly object model
    cdef readonly bint coarse
    cdef readonly list tag_names  # the model's, then those of user words
    cdef dict tag_numbers
    cdef Conventions conventions
    cdef UserWords words
    cdef dict spellings  # of user words as they were given, by their folded forms if those differ
    cdef tuple pattern_values
    cdef Job spare

    cdef Job start(self, bint tags=*, bint names=*)
    cdef int equip(self, Job job, bint tags, bint names) except -1
    cdef void finish(self, Job job) noexcept
    cdef unsigned int value_of(self, object tag, bint force) except 0
    cdef int put(self, object word, unsigned int value) except -1
