import numpy as np
from numpy.typing import NDArray

def hash_strings(
    parents: NDArray[np.uint32],
    labels: NDArray[np.uint32],
    symbols: int,
    hashes: NDArray[np.uint64],
) -> None: ...
def find_buckets(hashes: NDArray[np.uint64], buckets: int, found: NDArray[np.int64]) -> None: ...
def find_pilots(
    hashes: NDArray[np.uint64],
    bounds: NDArray[np.int64],
    slots: int,
    pilots: NDArray[np.uint16],
    places: NDArray[np.int64],
) -> bool: ...
