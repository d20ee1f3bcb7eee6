# A table from 32-bit hashes, none of them 0, to 32-bit values.

cimport cython
from libc.stdint cimport uint32_t

cdef enum:
    MOST_KEYS = 1 << 22
    # Bounds the time that a hostile file can take. Chance never fills so long a run of slots.
    MOST_PROBES = 128

cdef struct Slot:
    uint32_t key  # 0 if the slot is free
    uint32_t value


@cython.final
cdef class Index:
    cdef object memory
    cdef Slot* slots
    cdef uint32_t mask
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
    cdef Slot slot = find(index, key)[0]
    return slot.value if slot.key == key else absent
