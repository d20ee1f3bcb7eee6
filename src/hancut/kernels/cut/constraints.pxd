from hancut.kernels.base.lattice cimport Lattice

cdef void mark_gaps(Lattice lattice) noexcept nogil
