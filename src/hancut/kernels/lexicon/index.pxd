# A table from 32-bit hashes, none of them 0, to 32-bit values.

cimport cython
from libc.stdint cimport uint8_t, uint32_t

cdef enum:
    MOST_KEYS = 1 << 22
    # Bounds the time that a hostile file can take. Chance never fills so long a run of slots.
    MOST_PROBES = 128
    BITS_A_SLOT = 2

cdef struct Slot:
    uint32_t key  # 0 if the slot is free
    uint32_t value


@cython.final
cdef class Index:
    cdef object memory
    cdef Slot* slots
    cdef uint32_t mask
    cdef uint8_t* held  # a Bloom filter of the keys
    cdef uint32_t highest  # of the values


cdef inline Slot* first_slot(Index index, uint32_t key) noexcept nogil:
    return index.slots + (key >> 1 & index.mask)


cdef inline Slot* find(Index index, uint32_t key) noexcept nogil:
    """The key's slot, or the free one where it belongs, or else the last one tried."""
    cdef Slot* slot = first_slot(index, key)
    cdef Slot* last = slot + MOST_PROBES
    while (slot.key != key) & (slot.key != 0) & (slot != last):
        slot += 1
    return slot


cdef inline uint32_t value_of(Index index, uint32_t key, uint32_t absent) noexcept nogil:
    """The first two slots nearly always tell, and are read with no branch to mispredict."""
    cdef Slot* slot = first_slot(index, key)
    slot += (slot.key != key) & (slot.key != 0)
    if (slot.key != key) & (slot.key != 0):
        slot = find(index, key)
    return absent ^ (absent ^ slot.value) & -<uint32_t>(slot.key == key)


cdef inline uint32_t if_held(Index index, uint32_t key) noexcept nogil:
    """The key, or 0 for most that are absent, which spares them a cache miss."""
    cdef uint32_t bit = key >> 1 & BITS_A_SLOT * index.mask + BITS_A_SLOT - 1
    return key & -<uint32_t>(index.held[bit // 8] >> bit % 8 & 1)
