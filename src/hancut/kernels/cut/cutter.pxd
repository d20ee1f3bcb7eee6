from libc.stdint cimport int32_t, int64_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.base.lattice cimport Lattice
from hancut.kernels.cut.joint cimport JointDecoder
from hancut.kernels.cut.patterns cimport Matches
from hancut.kernels.cut.scorer cimport Scorer
from hancut.kernels.cut.userwords cimport UserWords

cdef enum:
    LINE_START = -1  # as the state before a window
    WINDOW = 2048    # characters that are decoded together; their lattice stays in the cache
    LOOKAHEAD = 160  # longer than a mailbox, and far longer than a score's influence


# Cuts texts into fine words, for one thread.
cdef class Cutter:
    cdef Scorer scorer
    cdef JointDecoder joint
    cdef UserWords user_words
    cdef tuple patterns
    cdef Matches matches  # of the patterns, in the latest text
    cdef int64_t bonus
    cdef Lattice lattice
    cdef Py_ssize_t* ends  # of the words found, as offsets into their text
    cdef int32_t* tags     # parallel to `ends`; numbers in Decoder.tag_names
    cdef Py_ssize_t count, capacity
    cdef Py_ssize_t effort  # since Ctrl-C was last looked for

    cdef int reserve(self, Py_ssize_t more) except -1 nogil
    cdef int fill(self, Text text, Py_ssize_t line, Py_ssize_t start, Py_ssize_t end) except -1 nogil
    cdef int decode(self, int previous) except -1 nogil
    cdef int cut_fine(self, Text text) except -1 nogil


cdef Py_ssize_t line_break_end(Text text, Py_ssize_t start) noexcept nogil
