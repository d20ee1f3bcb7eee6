from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Rule

class Selection:
    def __init__(
        self,
        decoder: Decoder,
        *,
        tags: bool = False,
        universal: bool = False,
        search: bool = False,
        index_terms: bool = False,
        confidence: bool = False,
        already_cut: bool = False,
        drops_punctuation: bool = False,
        stop_words: frozenset[str] | None = None,
        entities: Rule | None = None,
        labels: frozenset[str] | None = None,
    ) -> None: ...
