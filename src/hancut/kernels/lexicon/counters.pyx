"""A counter for each of many short strings."""

cimport cython
from libc.stdlib cimport calloc, free


@cython.final
cdef class Counters:
    def __cinit__(self):
        self.rehash(1024)

    def __dealloc__(self):
        free(self.slots)

    cdef int rehash(self, size_t slot_count) except -1:
        cdef Counter* old = self.slots
        cdef Counter* slots = <Counter*>calloc(slot_count, sizeof(Counter))
        cdef size_t at, old_count = self.mask + 1 if old else 0
        if slots == NULL:
            raise MemoryError()
        self.slots, self.mask = slots, slot_count - 1
        for at in range(old_count):
            if old[at].key:
                slot_for(self, old[at].key)[0] = old[at]
        free(old)
        return 0

    cdef Counter* add(self, uint64_t key) except NULL:
        """Return the key's counter, which is valid until the next call."""
        if <size_t>self.size * 2 > self.mask:
            self.rehash(2 * (self.mask + 1))
        cdef Counter* counter = slot_for(self, key)
        if not counter.key:
            counter[0] = Counter(key, 0, NO_ROW)
            self.size += 1
        return counter
