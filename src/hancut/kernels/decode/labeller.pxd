cimport cython
from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.cut.cutter cimport Cutter
from hancut.kernels.lexicon.alphabet cimport Alphabet
from hancut.kernels.tag.conventions cimport Conventions
from hancut.kernels.tag.name_features cimport Step
from hancut.kernels.tag.namer cimport Desk, Namer
from hancut.kernels.tag.tagger cimport WordTagger
from hancut.kernels.tag.words cimport BLOCK, REACH, Block

cdef enum:
    NO_ENTITY = -1
    SURELY = 30000  # the score of a join that a name makes; negated, of one that is ruled out

# What is known of a word besides its tag.
cdef struct Label:
    uint32_t claim  # its value as a user word or a pattern's match, or 0
    int16_t join    # above 0 if a coarse cut joins it to the word before
    int8_t entity   # a number in Model.labels
    uint8_t opens   # false if an entity goes on into it, and for whitespace

cdef struct Words:
    Py_ssize_t* ends
    Label* labels
    Py_ssize_t count


# Names, joins and tags the words of one text at a time, for one thread.
@cython.final
cdef class Labeller:
    cdef Alphabet alphabet
    cdef WordTagger tagger
    cdef Namer namer
    cdef Conventions conventions
    cdef Words fine, coarse
    cdef Py_ssize_t capacity
    cdef bint has_claims
    cdef Block block
    cdef const Py_ssize_t* block_ends  # the words that `block` was read from, or NULL
    cdef Desk desk
    cdef int16_t* totals  # of the words of one run that may hold names
    cdef Step steps[BLOCK]
    cdef uint8_t path[BLOCK]

    cdef int use_namer(self, Namer namer) except -1
    cdef int start(self, Cutter cutter, Text text, Py_ssize_t first) except -1 nogil
    cdef Py_ssize_t read_block(self, Text text, const Words* words, Py_ssize_t first) except -1 nogil
    cdef int name(self, Text text, bint joins) except -1 nogil
    cdef Py_ssize_t find_runs(self, uint16_t* chosen) noexcept nogil
    cdef void name_run(self, Py_ssize_t first, Py_ssize_t stop) noexcept nogil
    cdef void join_block(self) noexcept nogil
    cdef void join(self, Cutter cutter, Text text) noexcept nogil
    cdef int tag(self, Text text, const Words* words, int32_t* tags) except -1 nogil
    cdef void tag_block(self, const Label* labels, int32_t* tags) noexcept nogil
