from hancut.kernels.base.lattice cimport Lattice

cdef Py_ssize_t link_numerals(Lattice lattice, Py_ssize_t start) noexcept nogil
