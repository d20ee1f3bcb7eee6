"""A set of stop words that can be asked without the GIL, and without making a string."""

cimport cython
from libc.stdlib cimport calloc, free

from hancut.kernels.base.characters cimport text_of
from hancut.kernels.base.folding cimport fold_table

from functools import lru_cache

cdef enum:
    SPARE_BITS = 4  # so empty a table that most words are turned away at their first place


@cython.final
cdef class StopList:
    """Holds a 64-bit digest of each word, whatever its script, width and letter case."""

    def __cinit__(self, frozenset words not None):
        cdef int bits = int.bit_length(len(words)) + SPARE_BITS
        cdef uint64_t digest
        self.folds = fold_table()
        self.shift, self.mask = 64 - bits, (<size_t>1 << bits) - 1
        self.digests = <uint64_t*>calloc(self.mask + 1, sizeof(uint64_t))
        if self.digests == NULL:
            raise MemoryError()
        for word in words - {""}:
            digest = digest_of(self.folds, text_of(word))
            place_of(self, digest)[0] = digest

    def __dealloc__(self):
        free(self.digests)


cdef object shared_list = lru_cache(maxsize=8)(StopList)
cdef tuple latest = (None, None)


cdef StopList stop_list(frozenset words):
    global latest
    cdef tuple found = latest
    if found[0] is not words:  # The cache compares two equal sets word by word.
        found = latest = (words, shared_list(words))
    return <StopList>found[1]
