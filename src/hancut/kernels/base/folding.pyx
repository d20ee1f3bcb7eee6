"""Gives a character one form, whatever its script, width and letter case. No model is involved."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from hancut.kernels.base.characters cimport Text, character_at, text_of
from hancut.kernels.base.strings cimport substring

include "fold_pairs.pxi"

cdef uint16_t[BASIC_PLANE] FOLDS


cdef void fill_folds(const unsigned char* pairs, Py_ssize_t size) noexcept:
    cdef Py_ssize_t at
    for at in range(BASIC_PLANE):
        FOLDS[at] = at
    for at in range(0, size, 4):
        FOLDS[pairs[at] | pairs[at + 1] << 8] = pairs[at + 2] | pairs[at + 3] << 8


fill_folds(FOLD_PAIRS, len(FOLD_PAIRS))


cdef const uint16_t* fold_table() noexcept nogil:
    return FOLDS


cpdef str fold_word(str word):
    """Return `word` in simplified characters, narrow forms and lower case, to look it up by."""
    cdef Text view = text_of(word)
    cdef uint32_t changes = 0
    cdef Py_ssize_t i
    for i in range(view.length):
        changes |= character_at(view, i) ^ folded(FOLDS, character_at(view, i))
    if not changes:
        return word
    cdef uint32_t* characters = <uint32_t*>PyMem_Malloc(view.length * sizeof(uint32_t))
    if characters == NULL:
        raise MemoryError()
    try:
        for i in range(view.length):
            characters[i] = folded(FOLDS, character_at(view, i))
        return substring(Text(characters, sizeof(uint32_t), view.length), 0, view.length)
    finally:
        PyMem_Free(characters)
