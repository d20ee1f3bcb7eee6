from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Trie:
    @property
    def size(self) -> int: ...
    def add_edges(
        self, parents: NDArray[np.uint32], labels: NDArray[np.uint32], out: NDArray[np.uint32]
    ) -> None: ...
    def edges(self) -> bytes: ...
