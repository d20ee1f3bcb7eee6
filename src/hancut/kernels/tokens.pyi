from collections.abc import Iterator
from typing import final

from hancut.kernels.decoder import Decoder

@final
class Token:
    __match_args__ = ("text", "start", "end", "tag", "confidence")
    def __init__(
        self,
        text: str,
        start: int,
        end: int,
        tag: str | None = None,
        confidence: float | None = None,
    ) -> None: ...
    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def tag(self) -> str | None: ...
    @property
    def confidence(self) -> float | None: ...
    def as_dict(self) -> dict[str, str | int | float]: ...
    def __lt__(self, other: Token) -> bool: ...

class pair:
    word: str
    flag: str
    def __init__(self, word: str, flag: str) -> None: ...
    def encode(self, encoding: str) -> bytes: ...
    def __iter__(self) -> Iterator[str]: ...
    def __lt__(self, other: pair) -> bool: ...

def tokenize(
    segmenter: Decoder,
    text: str,
    *,
    tags: bool = False,
    confidence: bool = False,
    search: bool = False,
    confidences: list[float] | None = None,
) -> list[Token]: ...
def triples(
    segmenter: Decoder, text: str, search: bool, known_only: bool, lexicon: bool
) -> list[tuple[str, int, int]]: ...
def pairs(segmenter: Decoder, text: str) -> list[pair]: ...
