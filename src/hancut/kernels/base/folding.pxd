from libc.stdint cimport uint16_t, uint32_t

from hancut.kernels.base.characters cimport BASIC_PLANE

cdef const uint16_t* fold_table() noexcept nogil
cpdef str fold_word(str word)


cdef inline uint32_t folded(const uint16_t* folds, uint32_t character) noexcept nogil:
    return folds[character] if character < BASIC_PLANE else character
