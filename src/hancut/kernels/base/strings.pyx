"""Makes the str of each word. Allocating them costs as much as finding them, so most are reused.

A caller that drops its words gets them recycled. One that keeps them shares the common ones.
"""

from cpython.list cimport PyList_New
from cpython.ref cimport Py_INCREF, Py_XDECREF, PyObject
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_FromKindAndData
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memcpy

from hancut.kernels.base.characters cimport BASIC_PLANE, character_at, slice_of
from hancut.kernels.base.hashing cimport scrambled
from hancut.kernels.base.memory cimport prefetch
from hancut.kernels.base.recycling cimport (
    LONGEST_RECYCLED, RING, Py_REFCNT, Ring, is_spare, respell,
)

cdef extern from "Python.h":
    object PyUnicode_New(Py_ssize_t length, Py_UCS4 widest)
    void PyObject_GC_UnTrack(void* container)
    PyObject* PyTuple_GET_ITEM(PyObject* pair, Py_ssize_t index)

cdef enum:
    CACHE_BITS = 14
    # Only the odd miss takes an occupied place, so common words stay and rare ones pass by.
    MISSES_AN_EVICTION = 32
    KEPT_A_RESTOCK = 61
    LONGEST_CACHED = 3
    FIRST_WORDS = 64

# A key is a word's 16-bit characters and then its length, so 北京 is 0x0002_0000_4EAC_5317.
# A word that cannot be cached has the key 0.
cdef struct Cached:
    uint64_t key
    PyObject* value

cdef unsigned int misses = 0, kept = 0, calls = 0
cdef Cached[1 << CACHE_BITS] WORDS
cdef Cached[1 << CACHE_BITS] PAIRS
cdef Ring[LONGEST_RECYCLED + 1] RINGS  # by length
cdef tuple LATIN_1 = tuple(map(chr, range(0x100)))
cdef object NEVER_SPARE = ""
cdef int ring, place
for ring in range(LONGEST_RECYCLED + 1):
    for place in range(RING):
        Py_INCREF(NEVER_SPARE)
        RINGS[ring].strings[place] = <PyObject*>NEVER_SPARE


cdef inline uint64_t key_of(Text text, Py_ssize_t start, Py_ssize_t length) noexcept:
    cdef uint64_t key = 0, character
    cdef Py_ssize_t i, first
    if length > LONGEST_CACHED:
        return 0
    if text.width == 2 and text.length >= 4:  # One little-endian load, with no loop to mispredict.
        first = min(start, text.length - 4)
        memcpy(&key, <const uint16_t*>text.data + first, sizeof(key))
        key = key >> (16 * (start - first) & 63) & (<uint64_t>1 << 16 * length) - 1
    else:
        for i in range(length):
            character = character_at(text, start + i)
            if character >= BASIC_PLANE:
                return 0
            key |= character << 16 * i
    return key | <uint64_t>length << 48


cdef inline Cached* place_in(Cached* cache, uint64_t key, uint64_t tag) noexcept:
    return &cache[scrambled(key + (tag << 52)) >> (64 - CACHE_BITS)]


cdef inline void look_ahead(
    Cached* cache, Text text, const Py_ssize_t* ends, const int32_t* tags, Py_ssize_t count
) noexcept:
    """Fetch the first words together, so that a short text waits for memory only once."""
    cdef Py_ssize_t i, start = 0
    for i in range(min(count, <Py_ssize_t>FIRST_WORDS)):
        prefetch(place_in(cache, key_of(text, start, ends[i] - start), tags[i] if tags else 0).value)
        start = ends[i]


cdef inline object remember(Cached* cached, uint64_t key, object value):
    global misses
    misses += 1
    if key and (misses % MISSES_AN_EVICTION == 0 or cached.key == 0):
        Py_XDECREF(cached.value)
        Py_INCREF(value)
        cached[0] = Cached(key, <PyObject*>value)
    return value


cdef inline object new_string(Text text, Py_ssize_t start, Py_ssize_t end):
    cdef Text word = slice_of(text, start, end)
    if word.width != 2 or word.length != 2 or character_at(word, 0) < 0x100:
        return PyUnicode_FromKindAndData(word.width, word.data, word.length)
    string = PyUnicode_New(2, 0xFFFF)  # The commonest case; no need to find its widest character.
    memcpy(PyUnicode_DATA(string), word.data, 4)
    return string


cdef inline object shared_substring(Text text, Py_ssize_t start, Py_ssize_t end):
    cdef uint64_t key = key_of(text, start, end - start)
    cdef Cached* cached = place_in(WORDS, key, 0)
    if key and cached.key == key:
        return <object>cached.value
    return remember(cached, key, new_string(text, start, end))


cdef object other_substring(Text text, Py_ssize_t start, Py_ssize_t end):
    """One that is not recycled: long, or not Chinese, or from a text with wider characters."""
    if end == start + 1 and character_at(text, start) < 0x100:
        return <object>PyTuple_GET_ITEM(<PyObject*>LATIN_1, character_at(text, start))
    return shared_substring(text, start, end)


cdef inline PyObject** next_place(Ring* ring) noexcept:
    ring.turn += 1
    return &ring.strings[ring.turn % RING]


cdef inline int restock(PyObject** place, Py_ssize_t length) except -1:
    """Replace the odd string that is kept, to notice when callers stop keeping them."""
    global kept
    kept += 1
    if kept % KEPT_A_RESTOCK == 0 or Py_REFCNT(place[0]) == 1 or place[0] == <PyObject*>NEVER_SPARE:
        blank = PyUnicode_New(length, 0xFFFF)
        Py_INCREF(blank)
        Py_XDECREF(place[0])
        place[0] = <PyObject*>blank
    return 0


cdef inline object substring(Text text, Py_ssize_t start, Py_ssize_t end):
    cdef const uint16_t* word = <const uint16_t*>text.data + start
    cdef size_t length = end - start
    cdef PyObject** place
    if text.width != 2 or length - 1 >= LONGEST_RECYCLED or word[0] < 0x100:
        return other_substring(text, start, end)
    place = next_place(&RINGS[length])
    if not is_spare(place[0]):
        restock(place, length)
        return shared_substring(text, start, end)
    respell(place[0], word, length)
    return <object>place[0]


cdef inline bint callers_keep_words() noexcept:
    return Py_REFCNT(RINGS[2].strings[(RINGS[2].turn + 1) % RING]) > 1


cdef inline object new_pair(object word, object tag):
    pair = (word, tag)
    PyObject_GC_UnTrack(<PyObject*>pair)  # Two strings can be in no cycle.
    return pair


cdef inline object shared_pair(
    Text text, Py_ssize_t start, Py_ssize_t end, uint64_t number, object tag
):
    cdef uint64_t key = key_of(text, start, end - start)
    cdef Cached* cached = place_in(PAIRS, key, number)
    if key and cached.key == key and PyTuple_GET_ITEM(cached.value, 1) == <PyObject*>tag:
        return <object>cached.value
    return remember(cached, key, new_pair(new_string(text, start, end), tag))


cdef list substrings(Text text, const Py_ssize_t* ends, Py_ssize_t count):
    """The words that end at `ends`; the first starts at 0."""
    cdef list words = PyList_New(count)
    cdef Py_ssize_t i, start = 0
    if callers_keep_words():
        look_ahead(WORDS, text, ends, NULL, count)
    for i in range(count):
        put(words, i, substring(text, start, ends[i]))
        start = ends[i]
    return words


cdef list tagged_substrings(
    Text text, const Py_ssize_t* ends, const int32_t* tags, Py_ssize_t count, list names
):
    """The words of `substrings`, each paired with the name of its tag."""
    global calls
    cdef list pairs = PyList_New(count)
    cdef Py_ssize_t i, start = 0
    cdef bint are_kept = callers_keep_words() and calls % KEPT_A_RESTOCK
    calls += 1
    if are_kept:
        look_ahead(PAIRS, text, ends, tags, count)
    for i in range(count):
        if are_kept:
            put(pairs, i, shared_pair(text, start, ends[i], tags[i], names[tags[i]]))
        else:
            put(pairs, i, new_pair(substring(text, start, ends[i]), names[tags[i]]))
        start = ends[i]
    return pairs
