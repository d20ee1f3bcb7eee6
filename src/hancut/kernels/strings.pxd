from hancut.kernels.characters cimport Text

cdef object substring(Text text, Py_ssize_t start, Py_ssize_t end)
cdef list substrings(Text text, const Py_ssize_t* ends, Py_ssize_t count)
