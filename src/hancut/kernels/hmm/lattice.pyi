from hancut.errors import HancutError
from hancut.hmm.arrays import Floats, Indices

class ImpossibleSequenceError(HancutError): ...

def impossible(sequence: int, step: int) -> ImpossibleSequenceError: ...

class Lattice:
    def __init__(
        self, start: Floats, transitions: Floats, emissions: Floats, rows: Indices, bounds: Indices
    ) -> None: ...

def weighted_sums(
    table: Floats, sources: Indices, targets: Indices, weights: Floats, n_targets: int
) -> Floats: ...
