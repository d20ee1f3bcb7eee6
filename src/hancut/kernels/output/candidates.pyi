from collections.abc import Container
from typing import final

from hancut.kernels.decode.decoder import Decoder

@final
class Candidates:
    def __init__(
        self,
        segmenter: Decoder,
        text: str,
        stop_words: Container[str],
        tags: frozenset[str] | None,
        figures: bool,
    ) -> None: ...
    @property
    def words(self) -> list[str]: ...
    @property
    def keys(self) -> list[str]: ...
    @property
    def tags(self) -> list[str]: ...
    def tfidf(self, idf: dict[str, float], unseen: float) -> list[float]: ...
    def textrank(self, window: int) -> list[float]: ...

def best(weights: list[float], top: int | None) -> list[int]: ...
