"""Lays a trie out as the double array that lexicon.pxd describes."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from hancut.kernels.lexicon.lexicon cimport BASE_SHIFT, MOST_NODES, ROOTS, Node, root_of

from hancut.errors import HancutError, ModelError
from hancut.kernels.base.pages import large_memory

cdef enum:
    WORD_BITS = 64
    MOST_SYMBOLS = 1 << 16
    # How many words of bits a search goes back from the last success. More packs tighter.
    SLACK = 24

LEFT_OUT = 0xFFFFFFFF


cdef uint32_t[::1] zeros(Py_ssize_t count):
    return memoryview(bytearray((count + 1) * sizeof(uint32_t))).cast("I")


cdef inline uint64_t bits_from(const uint64_t* bits, size_t first) noexcept:
    cdef size_t word = first // WORD_BITS, shift = first % WORD_BITS
    return bits[word] >> shift | bits[word + 1] << 1 << (WORD_BITS - 1 - shift)


cdef inline void set_bit(uint64_t* bits, size_t at) noexcept:
    bits[at // WORD_BITS] |= <uint64_t>1 << at % WORD_BITS


cdef Py_ssize_t find_base(
    const uint64_t* used_bases, const uint64_t* taken, const uint32_t* labels, size_t count,
    size_t first_word,
) except -1:
    """The first unused base at which all these labels find free places. Tries 64 at a time."""
    cdef size_t word, i, bit = 0
    cdef uint64_t blocked
    for word in range(first_word, MOST_NODES // WORD_BITS):
        blocked, i = used_bases[word], 0
        while ~blocked and i < count:
            blocked |= bits_from(taken, word * WORD_BITS + labels[i])
            i += 1
        if ~blocked:
            while blocked >> bit & 1:
                bit += 1
            return word * WORD_BITS + bit
    raise HancutError("the corpus and lexicons hold too many distinct strings for one model")


cdef tuple group(const uint32_t[::1] keys, Py_ssize_t first, Py_ssize_t groups):
    """Items `first` and on, by key: those of key k are items[bounds[k]:bounds[k + 1]]."""
    cdef uint32_t[::1] bounds = zeros(groups + 1), items = zeros(len(keys))
    cdef Py_ssize_t i
    for i in range(first, len(keys)):
        if keys[i] < groups:
            bounds[keys[i] + 2] += 1
    for i in range(groups):
        bounds[i + 2] += bounds[i + 1]
    for i in range(first, len(keys)):
        if keys[i] < groups:
            items[bounds[keys[i] + 1]] = i
            bounds[keys[i] + 1] += 1
    return bounds, items


cdef uint32_t[::1] choose_bases(const uint32_t[::1] bounds, const uint32_t[::1] labels):
    """Parents with most children go first, and the rest fill the holes between those."""
    cdef Py_ssize_t i, j, base, parent, count, last_count = MOST_SYMBOLS, word = 0
    cdef Py_ssize_t parents = len(bounds) - 2, words = (MOST_NODES + MOST_SYMBOLS) // WORD_BITS + 1
    cdef uint32_t[::1] order, ranks = zeros(parents - 1), bases = zeros(parents)
    cdef uint64_t[::1] used_bases = memoryview(bytearray(words * sizeof(uint64_t))).cast("Q")
    cdef uint64_t[::1] taken = used_bases.copy()
    for i in range(parents):
        ranks[i] = MOST_SYMBOLS - min(bounds[i + 1] - bounds[i], <uint32_t>MOST_SYMBOLS)
    by_count, order = group(ranks, 0, MOST_SYMBOLS)
    used_bases[0] = 1  # It is the base of the childless.
    for i in range(by_count[MOST_SYMBOLS]):
        parent = order[i]
        count = bounds[parent + 1] - bounds[parent]
        if 8 * count < 7 * last_count:  # Fewer children may fit where more did not.
            word, last_count = 0, count
            PyErr_CheckSignals()
        bases[parent] = base = find_base(
            &used_bases[0], &taken[0], &labels[bounds[parent]], count, word
        )
        word = max(word, base // WORD_BITS - SLACK * min(count, 16))
        set_bit(&used_bases[0], base)
        for j in range(bounds[parent], bounds[parent + 1]):
            set_bit(&taken[0], base + labels[j])
    return bases


def pack_trie(const uint32_t[::1] parents, const uint32_t[::1] labels, Py_ssize_t symbols):
    """Return the roots, the nodes without kinds or weights, and each string's place among those.

    The first strings are the symbols themselves. A string whose parent is LEFT_OUT gets no place.
    """
    cdef Py_ssize_t i, j, owner, highest = 0, count = len(parents), roots = ROOTS * symbols
    cdef Py_ssize_t owner_count = roots + count  # what has a base: each root, and then each string
    cdef uint32_t[::1] bounds, children, bases
    cdef uint32_t[::1] owners = zeros(count - 1), places = zeros(count), grouped = zeros(count)
    cdef uint8_t[::1] memory
    cdef Node* node
    for i in range(symbols, count):
        if parents[i] >= count:
            owners[i] = owner_count
        elif labels[i] >= symbols:
            raise ModelError("the model's trie has a symbol out of range")
        else:
            owners[i] = root_of(parents[i], labels[i]) if parents[i] < symbols else roots + parents[i]
    bounds, children = group(owners, symbols, owner_count)
    for j in range(bounds[owner_count]):
        grouped[j] = labels[children[j]]
    bases = choose_bases(bounds, grouped)
    for owner in range(owner_count):
        highest = max(highest, bases[owner])
    memory = packed = large_memory((highest + symbols) * sizeof(Node))
    for j in range(bounds[owner_count]):
        i = children[j]
        places[i], owner = bases[owners[i]] + labels[i], roots + i
        node = <Node*>&memory[0] + places[i]
        node.label, node.link = labels[i], bases[owner] << BASE_SHIFT
        for i in range(bounds[owner], bounds[owner + 1]):
            node.children |= 1 << grouped[i] % 8
    return memoryview(bases.base)[:roots], packed, memoryview(places.base)[:count]
