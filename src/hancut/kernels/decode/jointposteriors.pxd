from hancut.kernels.decode.decoder cimport Job
from hancut.kernels.decode.odds cimport Odds, Task

cdef int weigh_jointly(Job job, const Odds* odds, Task task) except -1 nogil
