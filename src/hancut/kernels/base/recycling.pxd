# Short strings that their receivers have let go of are written over and handed out again, as `zip`
# does with its tuples. It costs a fraction of making a string and freeing it.

from cpython.ref cimport PyObject
from libc.stdint cimport uint16_t

cdef extern from "Python.h":
    """
    #if PY_VERSION_HEX < 0x030C0000
    #define hancut_has_wide_copy(s) (((PyASCIIObject*)(s))->wstr && SIZEOF_WCHAR_T != 2)
    #else
    #define hancut_has_wide_copy(s) 0
    #endif
    """
    ctypedef struct PyASCIIObject:
        Py_hash_t hash

    ctypedef struct PyCompactUnicodeObject:
        char* utf8

    bint has_wide_copy "hancut_has_wide_copy" (PyObject* string)
    unsigned int PyUnicode_CHECK_INTERNED(PyObject* string)
    Py_ssize_t Py_REFCNT(PyObject* value)

cdef enum:
    LONGEST_RECYCLED = 4
    RING = 128  # strings of each length

cdef struct Ring:
    size_t turn
    PyObject* strings[RING]


cdef inline bint is_spare(PyObject* string) noexcept:
    """Whether nothing but its ring knows of this string or of what it spells."""
    return Py_REFCNT(string) == 1 and not (
        PyUnicode_CHECK_INTERNED(string) | has_wide_copy(string)
        | ((<PyCompactUnicodeObject*>string).utf8 != NULL)
    )


cdef inline void respell(PyObject* string, const uint16_t* word, size_t length) noexcept:
    """Four stores cover any length up to four, with no loop to mispredict."""
    cdef uint16_t* characters = <uint16_t*>(<PyCompactUnicodeObject*>string + 1)
    characters[0], characters[length - 1] = word[0], word[length - 1]
    characters[length // 2] = word[length // 2]
    characters[(length - 1) // 2] = word[(length - 1) // 2]
    (<PyASCIIObject*>string).hash = -1
