"""Fills the table that index.pxd describes."""

cimport cython

from hancut.errors import ModelError
from hancut.kernels.base.pages import large_memory


@cython.final
cdef class Index:
    def __cinit__(self, const uint32_t[::1] keys not None, const uint32_t[::1] values not None):
        """Keys that come first are found soonest."""
        cdef Py_ssize_t i, bit, size = 1
        cdef uint8_t[::1] memory
        if not len(keys) == len(values) <= MOST_KEYS:
            raise ModelError("its tables of words have the wrong sizes")
        while 2 * size < 5 * len(keys):
            size *= 2
        memory = self.memory = large_memory((size + MOST_PROBES) * (sizeof(Slot) + 1))
        self.slots, self.mask = <Slot*>&memory[0], size - 1
        self.held = <uint8_t*>(self.slots + size + MOST_PROBES)
        for i in range(keys.shape[0]):
            bit = keys[i] >> 1 & BITS_A_SLOT * size - 1
            self.held[bit // 8] |= 1 << bit % 8
            find(self, keys[i])[0] = Slot(keys[i], values[i])
            self.highest = max(self.highest, values[i])
