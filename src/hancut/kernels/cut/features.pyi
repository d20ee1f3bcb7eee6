from typing import final

from hancut.kernels.lexicon.alphabet import Alphabet

class Layout:
    kind_bits: int
    symbol_rows: int
    largest_weight: int
    longest_match: int

@final
class Scorer:
    def __init__(
        self,
        alphabet: Alphabet,
        nodes: object,
        pilots: object,
        weights: object,
        transitions: object,
    ) -> None: ...
    @property
    def alphabet(self) -> Alphabet: ...
