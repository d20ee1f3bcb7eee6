cimport cython
from libc.stdint cimport int8_t, int32_t, uint32_t

from hancut.kernels.lexicon.index cimport Index
from hancut.kernels.tag.words cimport SCRIPTS, Word


# Tags words after they are cut: call `look_up`, fix any entries, then `choose`.
@cython.final
cdef class WordTagger:
    cdef object buffer
    cdef const int8_t* weights
    cdef uint32_t row_mask
    cdef int tag_count
    cdef int32_t blank_tag
    cdef Index entries
    cdef uint32_t fallbacks[<int>SCRIPTS]  # the entry of an unknown word

    cdef void look_up(self, Word* words, Py_ssize_t count) noexcept nogil
    cdef void choose(self, Word* words, Py_ssize_t count) noexcept nogil
