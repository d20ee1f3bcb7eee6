from hancut.kernels.decoder cimport Job
from hancut.kernels.odds cimport Odds, Task

cdef int weigh_jointly(Job job, const Odds* odds, Task task) except -1 nogil
