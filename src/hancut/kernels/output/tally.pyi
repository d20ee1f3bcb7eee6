from collections.abc import Mapping, Sequence
from typing import final

from hancut.kernels.decode.decoder import Decoder

@final
class Tally:
    def __init__(
        self,
        segmenter: Decoder,
        coarse: bool,
        stop_words: frozenset[str],
        tags: bytes | None,
        figures: bool,
        min_length: int,
    ) -> None: ...
    @property
    def spelled(self) -> int: ...
    @property
    def words_read(self) -> int: ...
    def add(self, texts: tuple[str, ...], groups: Sequence[int] | None = None) -> None: ...
    def places(self, line: str) -> list[tuple[int, int]]: ...
    def empty_into(self, counts: Mapping[int, dict[str, int]]) -> None: ...
