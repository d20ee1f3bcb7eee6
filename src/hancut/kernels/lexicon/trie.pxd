cimport cython
from libc.stdint cimport uint32_t, uint64_t

from hancut.kernels.base.hashing cimport scrambled

cdef enum:
    ROOT = 0  # Never a child, so it also means "not found".

cdef struct Edge:
    uint32_t parent
    uint32_t label


@cython.final
cdef class Trie:
    cdef Edge* nodes
    cdef readonly Py_ssize_t size
    cdef uint32_t* slots  # open addressing, at most half full
    cdef size_t slot_mask

    cdef int rehash(self, size_t slot_count) except -1
    cdef uint32_t grow(self, uint32_t parent, uint32_t label) except 0


cdef inline size_t slot_of(Trie trie, uint32_t parent, uint32_t label) noexcept nogil:
    """The slot that holds this edge, or the empty one where it belongs."""
    cdef size_t slot = scrambled(<uint64_t>parent << 21 ^ label) >> 32
    cdef uint32_t node
    while True:
        slot &= trie.slot_mask
        node = trie.slots[slot]
        if node == ROOT or trie.nodes[node].parent == parent and trie.nodes[node].label == label:
            return slot
        slot += 1


cdef inline uint32_t child_of(Trie trie, uint32_t parent, uint32_t label) noexcept nogil:
    return trie.slots[slot_of(trie, parent, label)]
