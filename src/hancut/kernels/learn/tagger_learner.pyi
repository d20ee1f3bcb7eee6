from typing import final

from hancut.kernels.lexicon.alphabet import Alphabet

def identify_words(
    alphabet: Alphabet, joined: str, ends: object, identities: object, scripts: object
) -> None: ...

@final
class TagLearner:
    margin: int
    step: int
    dropout: float
    sharing: float
    def __init__(
        self,
        alphabet: Alphabet,
        corpus: str,
        ends: object,
        bounds: object,
        gold: object,
        tag_count: int,
        weights: object,
        lags: object,
        seed: int,
    ) -> None: ...
    @property
    def clock(self) -> float: ...
    def learn(self, sentences: object, entries: object) -> None: ...
