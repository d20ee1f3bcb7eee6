# A hash table of strings, made for finding them all in a text.
#
# A string's key is its characters read as the digits of one number. That is exact up to three
# characters. A longer string's key may wrap, so a match of four is checked against its first
# character, which settles the other three, and a longer one against its spelling.
# The slot of three characters also lists the lengths of the longer strings that start with them.
# In front stands a Bloom filter of how the strings start, small enough to stay in the cache.

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp

from hancut.kernels.base.characters cimport Text, character_at
from hancut.kernels.base.hashing cimport scrambled
from hancut.kernels.base.memory cimport prefetch

cdef enum:
    OPENING = 3  # characters
    PATTERNS = 512
    SLOTS_A_LINE = 4
    MOST_NESTED = 16
    LENGTH_BITS = 32
    LONG_STRING = OPENING + LENGTH_BITS  # All lengths from this up share the last bit.

cdef struct Slot:
    uint64_t key   # 0 in an empty slot
    uint32_t value
    uint32_t link  # an opening's length_bits, the first of four characters, or a place in `spellings`

# The first two characters choose a block, in which they, or the first three, set a pattern of bits.
# A longer string also sets one in a block of its own.
cdef struct Filter:
    uint64_t* blocks
    size_t mask
    const uint64_t* patterns


@cython.final
cdef class WordTable:
    cdef Slot* slots
    cdef Filter filter
    cdef uint32_t* spellings  # each string's length, then its characters
    cdef size_t slot_mask, used, spelled, spelling_room

    cdef int grow(self, size_t count) except -1
    cdef int put(self, Text word, uint32_t value) except -1
    cdef WordTable copy(self)
    cdef list items(self)


cdef inline uint64_t extend_key(uint64_t key, uint32_t character) noexcept nogil:
    return key * 0x110003 + character + 1


cdef inline uint64_t key_of(Text word) noexcept nogil:
    cdef uint64_t key = 0
    cdef Py_ssize_t i
    for i in range(word.length):
        key = extend_key(key, character_at(word, i))
    return key


cdef inline uint64_t* block_of(Filter filter, uint64_t pair) noexcept nogil:
    return &filter.blocks[scrambled(pair) >> 32 & filter.mask]


cdef inline uint64_t pattern_of(Filter filter, uint64_t key) noexcept nogil:
    return filter.patterns[scrambled(key) >> 55]


cdef inline bint may_hold(Filter filter, uint64_t pair, uint64_t key) noexcept nogil:
    """Whether the table may have a slot for `key`, judged by the block that `pair` chooses."""
    return ~block_of(filter, pair)[0] & pattern_of(filter, key) == 0


cdef inline uint32_t length_bit(Py_ssize_t length) noexcept nogil:
    return 1U << min(length - OPENING, <Py_ssize_t>LENGTH_BITS) - 1


cdef inline Slot* first_slot(WordTable table, uint64_t key) noexcept nogil:
    return &table.slots[scrambled(key) >> 32 & table.slot_mask]


cdef inline void ask_for_slot(WordTable table, uint64_t key) noexcept nogil:
    """A search often runs on into the next cache line, so that one is fetched too."""
    cdef const Slot* slot = first_slot(table, key)
    prefetch(slot)
    prefetch(slot + SLOTS_A_LINE)


cdef inline uint64_t stored_key(uint64_t key, Py_ssize_t length) noexcept nogil:
    """The top two bits tell what the link holds. They have no effect on `first_slot`."""
    return key << 2 >> 2 | <uint64_t>((length > OPENING) + (length > OPENING + 1)) << 62


cdef inline bint is_spelled(const uint32_t* spelling, Text word) noexcept nogil:
    cdef Py_ssize_t i
    if spelling[0] != word.length:
        return False
    if word.width == 4:
        return memcmp(spelling + 1, word.data, 4 * word.length) == 0
    for i in range(word.length):
        if spelling[1 + i] != character_at(word, i):
            return False
    return True


cdef inline bint link_agrees(WordTable table, uint32_t link, Text word) noexcept nogil:
    if word.length == OPENING + 1:
        return link == character_at(word, 0)
    return word.length <= OPENING or is_spelled(table.spellings + link, word)


cdef inline Slot* slot_of(WordTable table, uint64_t key, Text word) noexcept nogil:
    """The word's slot, or the empty one, all zeros, where it belongs."""
    cdef Slot* slot = first_slot(table, key)
    while slot.key and not (
        slot.key == stored_key(key, word.length) and link_agrees(table, slot.link, word)
    ):
        slot = &table.slots[slot - table.slots + 1 & table.slot_mask]
    return slot


# Looks up ever longer prefixes of a text, and stops as soon as no longer one can match.
cdef struct Search:
    const uint32_t* characters
    Py_ssize_t length
    uint64_t key, pair
    uint32_t length_bits


cdef inline Search start_search(const uint32_t* characters) noexcept nogil:
    return Search(characters, 1, extend_key(0, characters[0]), 0, 1)


cdef inline bint may_go_on(const Search* search) noexcept nogil:
    return search.length < OPENING or search.length_bits >= length_bit(search.length + 1)


cdef inline uint32_t next_value(WordTable table, Search* search) noexcept nogil:
    """Take one more character, and return the value of the string so far, or 0."""
    cdef const Slot* slot
    search.key = extend_key(search.key, search.characters[search.length])
    search.length += 1
    if search.length == 2:
        search.pair, search.length_bits = search.key, 0
    if not (
        may_hold(table.filter, search.pair, search.key) if search.length <= OPENING
        else (search.length_bits & length_bit(search.length) != 0)
        & may_hold(table.filter, search.key, search.key)
    ):
        return 0
    slot = slot_of(table, search.key, Text(search.characters, 4, search.length))
    if search.length == OPENING:
        search.length_bits = slot.link
    return slot.value


cdef inline void skip_to_longest(WordTable table, Search* search, Py_ssize_t most) noexcept nogil:
    """Move on to just before the last few long strings, up to `most` characters, that may match.

    Checking each of hundreds of nested strings would take time by the square of their length.
    """
    cdef uint64_t[MOST_NESTED] keys
    cdef Py_ssize_t[MOST_NESTED] lengths
    cdef uint64_t longer, key = search.key
    cdef Py_ssize_t length, count = 0
    for length in range(search.length, most):
        longer = extend_key(key, search.characters[length])
        if may_hold(table.filter, longer, longer):
            keys[count % MOST_NESTED], lengths[count % MOST_NESTED] = key, length
            count += 1
        key = longer
    if count > MOST_NESTED:
        search.key, search.length = keys[count % MOST_NESTED], lengths[count % MOST_NESTED]
