from typing import final

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.cut.scorer import Scorer
from hancut.kernels.lexicon.lexicon import Lexicon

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
        numbers: NDArray[np.uint32],
        row_lags: NDArray[np.float32],
        own_lags: NDArray[np.float32],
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
    def learn(self, sentences: NDArray[np.int64]) -> None: ...

def count_occurrences(
    lexicon: Lexicon,
    numbers: NDArray[np.uint32],
    corpus: str,
    bounds: NDArray[np.int64],
    folds: NDArray[np.uint8],
    counts: NDArray[np.int32],
) -> None: ...
