"""Builds the perfect hash that packing.pxd describes."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t


def hash_strings(
    const uint32_t[::1] parents, const uint32_t[::1] labels, Py_ssize_t symbols,
    uint64_t[::1] hashes,
):
    """Hash every node of a trie in which the symbols come first, and parents before children."""
    cdef Py_ssize_t i
    for i in range(symbols):
        hashes[i] = start_walk(i).hashed
    for i in range(symbols, len(hashes)):
        hashes[i] = extend_hash(hashes[parents[i]], labels[i])


def find_buckets(const uint64_t[::1] hashes, uint64_t buckets, int64_t[::1] found):
    cdef Py_ssize_t i
    for i in range(len(hashes)):
        found[i] = bucket_of(hashes[i], buckets)


def find_pilots(
    const uint64_t[::1] hashes, const int64_t[::1] bounds, uint64_t slots,
    uint16_t[::1] pilots, int64_t[::1] places,
):
    """Give each bucket, hashes[bounds[i]:bounds[i + 1]], a pilot that sends it to free slots.

    The largest buckets should come first. Returns False if one fits nowhere.
    """
    cdef uint8_t[::1] taken = bytearray(slots)
    cdef Py_ssize_t bucket, i, placed
    cdef uint64_t pilot
    for bucket in range(len(pilots)):
        for pilot in range(1 << 16):
            placed = bounds[bucket]
            while placed < bounds[bucket + 1]:
                places[placed] = place_of(hashes[placed], pilot, slots)
                if taken[places[placed]]:
                    break
                taken[places[placed]] = True
                placed += 1
            if placed == bounds[bucket + 1]:
                pilots[bucket] = pilot
                break
            for i in range(bounds[bucket], placed):
                taken[places[i]] = False
        else:
            return False
        PyErr_CheckSignals()
    return True
