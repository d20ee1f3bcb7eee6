cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from hancut.kernels.base.characters cimport BASIC_PLANE
from hancut.kernels.base.hashing cimport scrambled
from hancut.kernels.base.memory cimport prefetch

cdef enum:
    VALUE_BITS = 13
    VALUE_MASK = (1 << VALUE_BITS) - 1
    UNSEEN = 1000  # the rarity of a word that an IDF table lacks


# Maps the keys of words to small numbers. A slot has 19 bits of a digest, then the value. So a few
# in a million absent words get another's value, in a table small enough to stay in the cache.
@cython.final
cdef class KeyTable:
    cdef uint32_t* slots
    cdef int shift
    cdef size_t mask


@cython.final
cdef class Ranker:
    cdef KeyTable cues  # the row of weights of each word that has one
    cdef uint16_t character_cues[BASIC_PLANE]  # the same, for one character in any form
    cdef const float[::1] weights


cdef inline uint64_t longer_key(uint64_t key, uint64_t folded_character) noexcept nogil:
    """A polynomial, so that any stretch's key follows from those of two prefixes."""
    return key * 0x2545F4914F6CDD1DULL + folded_character + 1


cdef inline void look_ahead(KeyTable table, uint64_t key) noexcept nogil:
    prefetch(&table.slots[scrambled(key) >> table.shift])


cdef inline uint32_t check_of(uint64_t key) noexcept nogil:
    """Bits that did not choose the slot."""
    return <uint32_t>(scrambled(key) >> 20) << VALUE_BITS


cdef inline uint32_t* slot_for(KeyTable table, uint64_t key) noexcept nogil:
    cdef uint32_t check = check_of(key)
    cdef size_t at = scrambled(key) >> table.shift
    while min(table.slots[at], (table.slots[at] ^ check) >> VALUE_BITS):
        at = (at + 1) & table.mask
    return &table.slots[at]


cdef inline uint16_t value_for(KeyTable table, uint64_t key) noexcept nogil:
    """0 for a word that the table lacks."""
    return slot_for(table, key)[0] & VALUE_MASK
