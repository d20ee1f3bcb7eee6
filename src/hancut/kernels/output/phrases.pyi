from collections.abc import Iterator
from typing import Any, final

from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.ranker import KeyTable, Ranker

@final
class Phrases:
    def __init__(
        self,
        segmenter: Decoder,
        text: str,
        ranker: Ranker,
        rarities: KeyTable,
        stop_words: frozenset[str],
        kinds: bytes | None,
        names: bool,
        runs: bool,
    ) -> None: ...
    def features(self, values: Any) -> Iterator[str]: ...
    def best(self, top: int) -> list[tuple[str, float]]: ...
