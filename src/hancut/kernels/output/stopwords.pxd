cimport cython
from libc.stdint cimport uint16_t, uint64_t

from hancut.kernels.base.characters cimport Text, character_at
from hancut.kernels.base.folding cimport folded


@cython.final
cdef class StopList:
    cdef const uint16_t* folds
    cdef uint64_t* digests
    cdef int shift
    cdef size_t mask


cdef StopList stop_list(frozenset words)


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    return value * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t digest_of(const uint16_t* folds, Text word) noexcept nogil:
    """Never 0, which marks an empty place. The two ends are all of most words, and need no loop."""
    cdef uint64_t first = folded(folds, character_at(word, 0))
    cdef uint64_t last = folded(folds, character_at(word, word.length - 1))
    cdef uint64_t digest = mix(<uint64_t>word.length << 42 ^ first << 21 ^ last)
    cdef Py_ssize_t i
    for i in range(1, word.length - 1):
        digest = mix((digest << 23 | digest >> 41) ^ folded(folds, character_at(word, i)))
    return digest | 1


cdef inline uint64_t* place_of(StopList words, uint64_t digest) noexcept nogil:
    cdef size_t at = digest >> words.shift
    # One test for both a hit and a miss, since which it will be cannot be foreseen.
    while min(words.digests[at], words.digests[at] ^ digest):
        at = (at + 1) & words.mask
    return &words.digests[at]


cdef inline bint is_listed(StopList words, Text word) noexcept nogil:
    """`word` is not empty."""
    return place_of(words, digest_of(words.folds, word))[0] != 0
