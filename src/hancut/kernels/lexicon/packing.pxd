# A model's trie is one table of nodes under a perfect hash of their strings (hash and displace).
# A string's hash picks a pilot, and the two together pick the only slot where it can be.
# The first nodes stand for the symbols themselves and hold nothing.

from libc.stdint cimport uint16_t, uint32_t, uint64_t

cdef struct Node:
    uint32_t parent
    uint32_t entry
    uint16_t label     # the string's last symbol
    uint16_t children  # bit s % 16 is set if some child has the label s

cdef struct PackedTrie:
    const Node* nodes
    const uint16_t* pilots
    uint64_t symbols, slots, buckets

# A string of the trie, or one that might be.
cdef struct Walk:
    uint64_t hashed
    uint32_t node


cdef inline Walk start_walk(uint32_t symbol) noexcept nogil:
    return Walk(<uint64_t>symbol << 16, symbol)


cdef inline uint64_t extend_hash(uint64_t hashed, uint32_t symbol) noexcept nogil:
    return ((hashed ^ hashed >> 32) + symbol + 1) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t bucket_of(uint64_t hashed, uint64_t buckets) noexcept nogil:
    return (hashed >> 32) * buckets >> 32


cdef inline uint64_t place_of(uint64_t hashed, uint64_t pilot, uint64_t slots) noexcept nogil:
    return ((hashed ^ pilot) * 0xD6E8FEB86659FD93ULL >> 32) * slots >> 32


cdef inline Walk probe(const PackedTrie* trie, Walk walk, uint32_t symbol) noexcept nogil:
    """Where the string would be with one more symbol; `is_child` says whether it is."""
    cdef uint64_t hashed = extend_hash(walk.hashed, symbol)
    cdef uint64_t pilot = trie.pilots[bucket_of(hashed, trie.buckets)]
    return Walk(hashed, trie.symbols + place_of(hashed, pilot, trie.slots))


cdef inline bint is_child(const Node* node, uint32_t parent, uint32_t symbol) noexcept nogil:
    return (node.parent == parent) & (node.label == symbol)


cdef inline bint may_extend(const Node* node, uint32_t symbol) noexcept nogil:
    return node.children >> (symbol & 15) & 1
