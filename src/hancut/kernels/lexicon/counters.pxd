cimport cython
from libc.stdint cimport int32_t, uint32_t, uint64_t

from hancut.kernels.base.characters cimport Text, character_at
from hancut.kernels.base.hashing cimport mixed
from hancut.kernels.base.memory cimport prefetch

cdef enum:
    EMPTY_STRING = 1  # its key
    NO_ROW = -1

cdef struct Counter:
    uint64_t key  # 0 if the slot is free
    uint32_t count
    int32_t row   # for the table's user


# A string is known only by a 64-bit hash, so that counting it takes one load, which can be asked
# for ahead. These tables outgrow the cache.
@cython.final
cdef class Counters:
    cdef Counter* slots  # open addressing, at most half full
    cdef size_t mask
    cdef Py_ssize_t size

    cdef int rehash(self, size_t slot_count) except -1
    cdef Counter* add(self, uint64_t key) except NULL


cdef inline uint64_t longer(uint64_t key, uint32_t character) noexcept nogil:
    return mixed(key, character) | 1


cdef inline uint64_t key_of(Text word, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
    cdef uint64_t key = EMPTY_STRING
    cdef Py_ssize_t i
    for i in range(start, end):
        key = longer(key, character_at(word, i))
    return key


cdef inline void ask_for(Counters counters, uint64_t key) noexcept nogil:
    prefetch(counters.slots + (key >> 32 & counters.mask))


cdef inline Counter* slot_for(Counters counters, uint64_t key) noexcept nogil:
    """The slot that has this key, or the free one where it belongs."""
    cdef size_t at = key >> 32 & counters.mask
    while counters.slots[at].key != key and counters.slots[at].key:
        at = (at + 1) & counters.mask
    return counters.slots + at
