"""Tags words that are already cut."""


cdef class WordTagger:
    cdef int tag(
        self, Text text, const Py_ssize_t* ends, Py_ssize_t count, int32_t* tags
    ) except -1 nogil:
        with gil:
            raise NotImplementedError
