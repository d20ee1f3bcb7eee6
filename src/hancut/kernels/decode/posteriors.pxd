cimport cython

from hancut.kernels.base.characters cimport Text
from hancut.kernels.decode.decoder cimport Job
from hancut.kernels.decode.odds cimport Odds


@cython.final
cdef class Scale:
    cdef Odds odds


cdef Scale scale_for(object points_per_nat)

# These weigh the words that `job.cut` has just found in `text`, as the job's only one. `words`
# needs room for a number a character, and gets one a word. It or `cuts` may be NULL.
cdef int weigh(Job job, Text text, Scale scale, double* words, float* cuts) except -1 nogil
cdef list confidences_of(Job job, Text text, object points_per_nat)
