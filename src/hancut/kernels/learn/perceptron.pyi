from typing import final

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.cut.features import Scorer

@final
class Learner:
    margin: int
    shared_step: int
    symbol_step: int
    string_step: int
    string_dropout: float
    symbol_dropout: float
    def __init__(
        self,
        scorer: Scorer,
        weights: NDArray[np.int16],
        lags: NDArray[np.float32],
        corpus: str,
        bounds: NDArray[np.int64],
        gold_gaps: NDArray[np.uint8],
        folds: NDArray[np.uint8],
        fold_kinds: NDArray[np.uint8],
        seed: int,
    ) -> None: ...
    @property
    def clock(self) -> float: ...
    def average_transitions(self) -> list[float]: ...
    def learn(self, sentences: NDArray[np.int64]) -> int: ...

def count_occurrences(
    scorer: Scorer,
    corpus: str,
    bounds: NDArray[np.int64],
    folds: NDArray[np.uint8],
    counts: NDArray[np.int32],
) -> None: ...
