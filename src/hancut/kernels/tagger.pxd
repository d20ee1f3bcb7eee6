from libc.stdint cimport int32_t

from hancut.kernels.characters cimport Text


# What the decoder asks of a model that tags words after they are cut.
cdef class WordTagger:
    cdef int tag(
        self, Text text, const Py_ssize_t* ends, Py_ssize_t count, int32_t* tags
    ) except -1 nogil
