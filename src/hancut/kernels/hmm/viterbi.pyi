from hancut.hmm.arrays import Indices
from hancut.kernels.hmm.lattice import Lattice

def viterbi(lattice: Lattice) -> tuple[float, Indices]: ...
