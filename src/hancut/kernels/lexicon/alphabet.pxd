cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from hancut.kernels.base.characters cimport BASIC_PLANE, Text
from hancut.kernels.base.lattice cimport Lattice

# Symbols that every model has. A model's own characters follow them.
cdef enum:
    EDGE  # whitespace, and what lies beyond the text
    ANY_DIGIT
    ANY_LETTER
    UNKNOWN_HAN
    UNKNOWN_OTHER
    RESERVED_SYMBOLS

cdef enum:
    SHAPE_BITS = 3
    SHAPES = 1 << SHAPE_BITS

# All that the kernels need to know about a code point.
cdef struct Reading:
    uint16_t symbol
    uint8_t shape
    uint8_t character_class


@cython.final
cdef class Alphabet:
    cdef readonly Py_ssize_t size
    cdef Reading basic[BASIC_PLANE]
    cdef const uint32_t[::1] code_points
    cdef const uint16_t[::1] symbols
    cdef const uint8_t[::1] shapes

    cdef Reading reading(self, uint32_t character, Py_ssize_t index) noexcept nogil
    cdef Reading search(self, uint32_t character) noexcept nogil
    cdef int load(
        self, Lattice lattice, Text text, Py_ssize_t start, Py_ssize_t end, bint one_line
    ) except -1 nogil


cdef inline Reading read(Alphabet alphabet, uint32_t character) noexcept nogil:
    return alphabet.basic[character] if character < BASIC_PLANE else alphabet.search(character)
