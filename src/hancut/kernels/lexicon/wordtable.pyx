"""Adds strings to the table that wordtable.pxd describes."""

cimport cython
from cpython.unicode cimport PyUnicode_FromKindAndData
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from hancut.kernels.base.characters cimport slice_of
from hancut.kernels.base.hashing cimport scrambled
from hancut.kernels.base.memory cimport resize

from hancut.errors import HancutError

cdef enum:
    MOST_CHARACTERS = 250_000_000
    SLOTS_A_BLOCK = 4
    FEWEST_SLOTS = 1024

cdef uint64_t[PATTERNS] BIT_PATTERNS  # three bits each
cdef uint64_t hashed, one = 1
cdef int pattern
for pattern in range(PATTERNS):
    hashed = scrambled(scrambled(pattern + 1) >> 20)
    BIT_PATTERNS[pattern] = one << (hashed >> 58) | one << (hashed >> 52 & 63) | one << (pattern & 63)


cdef inline Text spelling_at(WordTable table, size_t at) noexcept:
    return Text(table.spellings + at + 1, 4, table.spellings[at])


cdef inline Text opening_of(Text word) noexcept:
    return slice_of(word, 0, min(word.length, <Py_ssize_t>OPENING))


cdef inline void note_in_filter(Filter filter, Text word) noexcept:
    cdef uint64_t* block
    if word.length > 1:
        block = block_of(filter, key_of(slice_of(word, 0, 2)))
        block[0] |= pattern_of(filter, key_of(opening_of(word)))
    if word.length > OPENING:
        block = block_of(filter, key_of(word))
        block[0] |= pattern_of(filter, key_of(word))


cdef Slot* claim(WordTable table, Text word) noexcept:
    cdef uint64_t key = key_of(word)
    cdef Slot* slot = slot_of(table, key, word)
    table.used += slot.key == 0
    slot.key = stored_key(key, word.length)
    return slot


@cython.final
cdef class WordTable:
    def __cinit__(self):
        self.grow(FEWEST_SLOTS)

    def __dealloc__(self):
        free(self.slots)
        free(self.filter.blocks)
        free(self.spellings)

    cdef int grow(self, size_t count) except -1:
        cdef Slot* old = self.slots
        cdef Slot* slots = <Slot*>calloc(count, sizeof(Slot))
        cdef uint64_t* blocks = <uint64_t*>calloc(count // SLOTS_A_BLOCK, sizeof(uint64_t))
        cdef size_t i, at, old_count = self.slot_mask + 1 if old else 0
        if slots == NULL or blocks == NULL:
            free(slots)
            free(blocks)
            raise MemoryError()
        self.slots, self.slot_mask = slots, count - 1
        for i in range(old_count):
            if old[i].key:
                at = first_slot(self, old[i].key) - slots
                while slots[at].key:
                    at = at + 1 & self.slot_mask
                slots[at] = old[i]
        free(old)
        free(self.filter.blocks)
        self.filter, at = Filter(blocks, count // SLOTS_A_BLOCK - 1, &BIT_PATTERNS[0]), 0
        while at < self.spelled:
            note_in_filter(self.filter, spelling_at(self, at))
            at += 1 + self.spellings[at]
        return 0

    cdef int put(self, Text word, uint32_t value) except -1:
        """`value` may not be 0, which marks a string that was never added."""
        cdef size_t i, start = self.spelled, end = start + 1 + word.length
        cdef uint64_t key = key_of(word)
        ask_for_slot(self, key)
        ask_for_slot(self, key_of(opening_of(word)))  # so that the two misses overlap
        cdef Slot* slot = slot_of(self, key, word)
        if slot.value:
            slot.value = value
            return 0
        if end > MOST_CHARACTERS:
            raise HancutError("user words may hold at most 250 million characters in all")
        if end > self.spelling_room:
            resize(&self.spellings, 2 * end * sizeof(uint32_t))
            self.spelling_room = 2 * end
        if 3 * self.used > 2 * self.slot_mask:
            self.grow(2 * (self.slot_mask + 1))
        self.spellings[start], self.spelled = word.length, end
        for i in range(<size_t>word.length):
            self.spellings[start + 1 + i] = character_at(word, i)
        slot = claim(self, word)
        slot.value = value
        if word.length > OPENING:
            slot.link = start if word.length > OPENING + 1 else character_at(word, 0)
            slot = claim(self, opening_of(word))
            slot.link |= length_bit(word.length)
        note_in_filter(self.filter, word)
        return 0

    cdef WordTable copy(self):
        cdef WordTable twin = WordTable()
        twin.grow(self.slot_mask + 1)
        memcpy(twin.slots, self.slots, (self.slot_mask + 1) * sizeof(Slot))
        memcpy(twin.filter.blocks, self.filter.blocks, (self.filter.mask + 1) * sizeof(uint64_t))
        if self.spelled:
            resize(&twin.spellings, self.spelling_room * sizeof(uint32_t))
            memcpy(twin.spellings, self.spellings, self.spelled * sizeof(uint32_t))
        twin.used, twin.spelled, twin.spelling_room = self.used, self.spelled, self.spelling_room
        return twin

    cdef list items(self):
        """Each (string, value), in the order they were first added."""
        cdef list found = []
        cdef size_t at = 0
        cdef Text word
        while at < self.spelled:
            word = spelling_at(self, at)
            string = PyUnicode_FromKindAndData(4, word.data, word.length)
            found.append((string, slot_of(self, key_of(word), word).value))
            at += 1 + word.length
        return found
