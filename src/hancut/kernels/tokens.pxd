cimport cython


@cython.final
cdef class Token:
    cdef readonly str text
    cdef readonly Py_ssize_t start, end
    cdef readonly str tag
    cdef readonly object confidence

    cdef tuple fields(self)
