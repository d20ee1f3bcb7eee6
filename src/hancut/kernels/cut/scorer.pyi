from typing import final

from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.kernels.lexicon.lexicon import Lexicon

class Layout:
    lanes: int
    symbol_rows: int
    anchor_lane: int
    overflow_lanes: int

@final
class Scorer:
    def __init__(
        self,
        lexicon: Lexicon,
        transitions: object,
        weights: object,
        is_counted: bool,
        overflow: object = None,
    ) -> None: ...
    @property
    def alphabet(self) -> Alphabet: ...
    @property
    def lexicon(self) -> Lexicon: ...
