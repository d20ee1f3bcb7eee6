from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class StringIndex:
    def __len__(self) -> int: ...
    def add(self, string: str) -> int: ...
    def find(self, text: str, found: NDArray[np.uint32]) -> None: ...
