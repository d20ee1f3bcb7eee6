from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t

from hancut.kernels.base.characters cimport Text
from hancut.kernels.base.folding cimport fold_table, folded
from hancut.kernels.base.strings cimport substring

cdef enum:
    LONGEST_STRING = 32
    CERTAIN = 0xFFFF  # a probability of 1

cdef enum:
    IS_HAN = 1
    STARTS_WORD = 2  # a fine one
    IN_NAME = 4      # An entity goes on across the gap.
    IN_UNIT = 8      # So does a word of the segmenter's own size, fine or coarse.
    SETTLED = 16     # The gap is as a user's word, split or pattern has it.

# A character, and what a segmenter makes of the gap before it. A run of places starts and ends
# with a line break, so that every word has two neighbours.
cdef struct Place:
    uint32_t character
    uint16_t cut  # the probability of a fine cut
    uint8_t flags
    int8_t entity  # a number in Model.labels, or -1


cdef inline double chance_of_cut(Place place) noexcept nogil:
    return place.cut * (1.0 / CERTAIN)


cdef inline const Place* places_in(const uint8_t[::1] block, Py_ssize_t* count) except NULL:
    count[0] = len(block) // sizeof(Place)
    cdef const Place* places = <const Place*>&block[0] if count[0] else NULL
    if not places or (places[0].flags | places[count[0] - 1].flags) & (IS_HAN | IN_UNIT):
        raise ValueError("a run of places starts and ends with a line break")
    return places


cdef inline object folded_string(const Place* places, Py_ssize_t start, Py_ssize_t end):
    """Of at most LONGEST_STRING characters."""
    cdef uint32_t[LONGEST_STRING] characters
    cdef const uint16_t* folds = fold_table()
    cdef Py_ssize_t i
    for i in range(start, end):
        characters[i - start] = folded(folds, places[i].character)
    return substring(Text(&characters[0], sizeof(uint32_t), end - start), 0, end - start)
