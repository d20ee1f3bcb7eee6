cimport cython

from hancut.kernels.base.characters cimport Text
from hancut.kernels.cut.cutter cimport Cutter
from hancut.kernels.decode.labeller cimport Labeller

cdef enum:
    LONG_TEXT = 4096  # characters for which releasing the GIL pays


# One thread's use of a Decoder: scratch space, results, and user words that will not change.
#
#     job = decoder.start()
#     try:
#         with nogil:
#             job.cut(text)  # and read job.ends[:job.count]
#     finally:
#         decoder.finish(job)
@cython.final
cdef class Job(Cutter):
    cdef Labeller labeller
    cdef bint coarse  # If so, `labeller.fine` has the fine words of the latest text.
    cdef bint joins   # whether naming scores joins too, as `labeller.join` needs; set if coarse

    cdef int cut(self, Text text) except -1 nogil
    cdef int name(self, Text text) except -1 nogil
    cdef int tag(self, Text text, Py_ssize_t first) except -1 nogil
    cdef int tag_given(self, Text text) except -1 nogil
    cdef int analyse(self, Text text, bint tags) except -1
