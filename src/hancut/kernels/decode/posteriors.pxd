from hancut.kernels.base.characters cimport Text
from hancut.kernels.decode.decoder cimport Job

# The confidence of each word that `job.analyse` has just found in `text`.
cdef list confidences_of(Job job, Text text, object points_per_nat)
