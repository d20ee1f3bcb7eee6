"""A trie that grows one edge at a time. Nodes are numbered in the order they were added."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free
from libc.string cimport memset

from hancut.kernels.base.memory cimport resize


@cython.final
cdef class Trie:
    def __cinit__(self):
        self.rehash(64)
        self.nodes[ROOT] = Edge(ROOT, 0)
        self.size = 1

    def __dealloc__(self):
        free(self.nodes)
        free(self.slots)

    cdef int rehash(self, size_t slot_count) except -1:
        cdef Py_ssize_t node
        if slot_count >> 31 > 1:
            raise MemoryError("too many words for one trie")
        resize(&self.nodes, slot_count // 2 * sizeof(Edge))
        resize(&self.slots, slot_count * sizeof(uint32_t))
        memset(self.slots, 0, slot_count * sizeof(uint32_t))
        self.slot_mask = slot_count - 1
        for node in range(1, self.size):
            self.slots[slot_of(self, self.nodes[node].parent, self.nodes[node].label)] = node
        return 0

    cdef uint32_t grow(self, uint32_t parent, uint32_t label) except 0:
        """Return the child, adding it if it is new."""
        if <size_t>self.size * 2 > self.slot_mask:
            self.rehash(2 * (self.slot_mask + 1))
        cdef size_t slot = slot_of(self, parent, label)
        if self.slots[slot] == ROOT:
            self.slots[slot] = self.size
            self.nodes[self.size] = Edge(parent, label)
            self.size += 1
        return self.slots[slot]

    def add_edges(self, const uint32_t[::1] parents, const uint32_t[::1] labels, uint32_t[::1] out):
        """Write the child of each parent by its label to `out`, adding those that are new."""
        cdef Py_ssize_t i
        if not len(parents) == len(labels) == len(out):
            raise ValueError("the arrays differ in length")
        for i in range(len(parents)):
            out[i] = self.grow(parents[i], labels[i])
            if i % (1 << 20) == 0:
                PyErr_CheckSignals()

    def edges(self):
        """Each node's parent and label, as the bytes of two 32-bit integers."""
        return (<char*>self.nodes)[:self.size * sizeof(Edge)]
