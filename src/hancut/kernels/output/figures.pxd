from hancut.kernels.base.characters cimport Text

cdef bint is_figure(Text word) noexcept nogil
cdef bint is_address(Text word) noexcept nogil
cdef bint is_measure_word(Text word) noexcept nogil
cdef bint is_only_measure_word(Text word) noexcept nogil
cdef bint takes_measure_word(Text word) noexcept nogil
