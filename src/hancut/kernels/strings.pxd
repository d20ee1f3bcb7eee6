from libc.stdint cimport int32_t

from hancut.kernels.characters cimport Text

cdef object substring(Text text, Py_ssize_t start, Py_ssize_t end)
cdef list substrings(Text text, const Py_ssize_t* ends, Py_ssize_t count)
cdef list tagged_substrings(
    Text text, const Py_ssize_t* ends, const int32_t* tags, Py_ssize_t count, list names
)
