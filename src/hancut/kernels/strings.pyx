"""Makes the str of each word. Allocating them costs as much as finding them, so most are reused."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF, Py_XDECREF, PyObject
from cpython.unicode cimport PyUnicode_FromKindAndData
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from hancut.kernels.characters cimport BASIC_PLANE, character_at, slice_of

cdef extern from "Python.h":
    void PyObject_GC_UnTrack(void* container)
    PyObject* PyTuple_GET_ITEM(PyObject* pair, Py_ssize_t index)

cdef enum:
    CACHE_BITS = 14
    LONGEST_CACHED = 3

# The key is a word's 16-bit characters, then its length. No word has the key 0.
cdef struct Cached:
    uint64_t key
    PyObject* word

cdef Cached[1 << CACHE_BITS] CACHE
cdef Cached[1 << CACHE_BITS] PAIRS  # whose `word` is a (word, tag) pair
cdef uint64_t[LONGEST_CACHED + 1] KEY_MASK
cdef uint64_t[LONGEST_CACHED + 1] KEY_LENGTH


cdef inline uint64_t packed(const void* four_characters) noexcept:
    cdef uint64_t key
    memcpy(&key, four_characters, sizeof(key))
    return key


cdef void prepare_keys() noexcept:
    cdef uint16_t[4] mask = [0, 0, 0, 0], counted = [0, 0, 0, 0]
    cdef int length
    for length in range(1, LONGEST_CACHED + 1):
        mask[length - 1], counted[3] = 0xFFFF, length
        KEY_MASK[length], KEY_LENGTH[length] = packed(mask), packed(counted)


prepare_keys()


cdef inline uint64_t key_of(Text text, Py_ssize_t start, Py_ssize_t length) noexcept:
    cdef uint16_t[4] characters
    cdef uint32_t character
    cdef Py_ssize_t i
    if length > LONGEST_CACHED or length == 0:
        return 0
    if text.width == 2 and start + 4 <= text.length:
        return packed(<const uint16_t*>text.data + start) & KEY_MASK[length] | KEY_LENGTH[length]
    characters[:] = [0, 0, 0, length]
    for i in range(length):
        character = character_at(text, start + i)
        if character >= BASIC_PLANE:
            return 0
        characters[i] = character
    return packed(characters)


cdef inline object substring(Text text, Py_ssize_t start, Py_ssize_t end):
    cdef uint64_t key = key_of(text, start, end - start)
    cdef Cached* cached = &CACHE[key * 0x9E3779B97F4A7C15ULL >> (64 - CACHE_BITS)]
    if key and cached.key == key:
        return <object>cached.word
    word = PyUnicode_FromKindAndData(text.width, slice_of(text, start, end).data, end - start)
    if key:
        Py_XDECREF(cached.word)
        Py_INCREF(word)
        cached[0] = Cached(key, <PyObject*>word)
    return word


cdef list substrings(Text text, const Py_ssize_t* ends, Py_ssize_t count):
    """The words that end at `ends`; the first starts at 0."""
    cdef list words = PyList_New(count)
    cdef Py_ssize_t i, start = 0
    for i in range(count):
        word = substring(text, start, ends[i])
        Py_INCREF(word)
        PyList_SET_ITEM(words, i, word)
        start = ends[i]
        if i & 0xFFFFF == 0xFFFFF:
            PyErr_CheckSignals()
    return words


cdef inline object tagged_substring(
    Text text, Py_ssize_t start, Py_ssize_t end, uint64_t number, object tag
):
    cdef uint64_t key = key_of(text, start, end - start)
    cdef uint64_t hashed = (key + (number << 52)) * 0x9E3779B97F4A7C15ULL
    cdef Cached* cached = &PAIRS[hashed >> (64 - CACHE_BITS)]
    if key and cached.key == key and PyTuple_GET_ITEM(cached.word, 1) == <PyObject*>tag:
        return <object>cached.word
    word = PyUnicode_FromKindAndData(text.width, slice_of(text, start, end).data, end - start)
    pair = (word, tag)
    PyObject_GC_UnTrack(<PyObject*>pair)  # Two strings can be in no cycle.
    if key:
        Py_XDECREF(cached.word)
        Py_INCREF(pair)
        cached[0] = Cached(key, <PyObject*>pair)
    return pair


cdef list tagged_substrings(
    Text text, const Py_ssize_t* ends, const int32_t* tags, Py_ssize_t count, list names
):
    """The words of `substrings`, each paired with the name of its tag."""
    cdef list pairs = PyList_New(count)
    cdef Py_ssize_t i, start = 0
    for i in range(count):
        pair = tagged_substring(text, start, ends[i], tags[i], names[tags[i]])
        Py_INCREF(pair)
        PyList_SET_ITEM(pairs, i, pair)
        start = ends[i]
        if i & 0xFFFFF == 0xFFFFF:
            PyErr_CheckSignals()
    return pairs
