from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t

cdef enum:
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
