from hancut.kernels.base.characters cimport Text

cdef unsigned int classes_in(Text word) noexcept nogil
cdef bint has_content(unsigned int classes) noexcept nogil
