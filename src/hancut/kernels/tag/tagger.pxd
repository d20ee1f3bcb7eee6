cimport cython
from libc.stdint cimport int8_t, int32_t, uint32_t

from hancut.kernels.lexicon.alphabet cimport Alphabet
from hancut.kernels.base.characters cimport Text
from hancut.kernels.tag.tagger_features cimport SCRIPTS, Word

cdef struct Slot:
    uint32_t identity  # 0 if the slot is free
    uint32_t entry


# What the decoder asks of a model that tags words after they are cut.
@cython.final
cdef class WordTagger:
    cdef Alphabet alphabet
    cdef char* weight_memory
    cdef int8_t* weights  # in that memory, at the start of a cache line
    cdef uint32_t row_mask
    cdef int tag_count
    cdef Slot* slots
    cdef uint32_t slot_mask
    cdef uint32_t fallbacks[<int>SCRIPTS]  # the entry of an unknown word

    cdef int tag(
        self, Text text, const Py_ssize_t* ends, Py_ssize_t count, int32_t* tags
    ) except -1 nogil
    cdef void look_up(self, Word* words, Py_ssize_t count) noexcept nogil
    cdef void choose(self, Word* words, Py_ssize_t count) noexcept nogil
