from hancut.hmm.arrays import Floats
from hancut.kernels.hmm.lattice import Lattice

def forward_backward(
    lattice: Lattice, want_posteriors: bool, want_moves: bool
) -> tuple[float, Floats, Floats]: ...
