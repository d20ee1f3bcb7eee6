from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_SET_ITEM
from cpython.ref cimport Py_INCREF
from libc.stdint cimport int32_t

from hancut.kernels.base.characters cimport Text

cdef enum:
    SIGNAL_MASK = 0xFFFF  # A long loop looks for Ctrl-C whenever these bits of its index are set.

cdef object substring(Text text, Py_ssize_t start, Py_ssize_t end)
cdef list substrings(Text text, const Py_ssize_t* ends, Py_ssize_t count)
cdef list tagged_substrings(
    Text text, const Py_ssize_t* ends, const int32_t* tags, Py_ssize_t count, list names
)


cdef inline int put(list items, Py_ssize_t index, object item) except -1:
    """Fill one place of a list fresh from PyList_New."""
    Py_INCREF(item)
    PyList_SET_ITEM(items, index, item)
    return PyErr_CheckSignals() if index & SIGNAL_MASK == SIGNAL_MASK else 0
