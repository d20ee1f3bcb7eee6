from typing import final

from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.kernels.lexicon.index import Index

class Layout:
    join: int
    outside: int
    first_label_lane: int
    most_labels: int
    word_features: int
    pair_features: int
    word_span: int
    pair_span: int
    uses: int
    trigger: int
    most_common_words: int
    @staticmethod
    def lanes(labels: int) -> int: ...

@final
class Rows:
    def __init__(self, keys: object, numbers: object, weights: object, width: int) -> None: ...

@final
class Namer:
    def __init__(
        self,
        alphabet: Alphabet,
        label_count: int,
        hints: Index,
        word_rows: Rows,
        pair_rows: Rows,
        common: str,
        gates: object,
    ) -> None: ...
