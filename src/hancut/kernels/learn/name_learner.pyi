from typing import final

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.lexicon.alphabet import Alphabet

def find_keys(
    alphabet: Alphabet,
    joined: str,
    ends: NDArray[np.int64],
    bounds: NDArray[np.int64],
    hints: NDArray[np.uint16],
    of_words: NDArray[np.uint32],
    of_pairs: NDArray[np.uint32],
) -> None: ...

@final
class Features:
    def __init__(
        self,
        numbers: NDArray[np.int32],
        weights: NDArray[np.int8],
        lags: NDArray[np.float32],
        of_pairs: bool,
        dropout: float,
    ) -> None: ...

@final
class NameLearner:
    margin: int
    name_margin: int
    join_margin: int
    join_lean: int
    step: int
    def __init__(
        self,
        words: Features,
        pairs: Features,
        bounds: NDArray[np.int64],
        gold: NDArray[np.uint8],
        joins: NDArray[np.int8],
        labels: int,
        seed: int,
    ) -> None: ...
    @property
    def clock(self) -> float: ...
    def learn(self, sentences: NDArray[np.int64]) -> None: ...
