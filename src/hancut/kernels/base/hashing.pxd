# Multiplicative hashing. Stored models hold such hashes, so these functions cannot change.

from libc.stdint cimport int64_t, uint64_t


cdef inline uint64_t scrambled(uint64_t key) noexcept nogil:
    """Only the upper bits depend on all of the key. The factor is 2**64 over the golden ratio."""
    return key * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t mixed(uint64_t hashed, uint64_t value) noexcept nogil:
    return scrambled((hashed ^ hashed >> 32) + value)


cdef inline bint chance(uint64_t* random, double probability) noexcept nogil:
    """Draw from a seeded stream, so that training can be repeated."""
    random[0] = mixed(random[0], 1)
    return <double><int64_t>(random[0] >> 32) < probability * 4294967296.0
