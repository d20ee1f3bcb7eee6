from typing import final

from hancut.kernels.lexicon.alphabet import Alphabet

class Layout:
    own_weights: int
    kinds: int
    weighted: int
    base_shift: int
    roots: int
    overflows: int
    longest_match: int

@final
class Lexicon:
    def __init__(self, alphabet: Alphabet, roots: object, nodes: object) -> None: ...
    @property
    def alphabet(self) -> Alphabet: ...
    @property
    def size(self) -> int: ...
