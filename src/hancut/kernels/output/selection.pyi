from collections.abc import Callable

from hancut.kernels.decode.decoder import Decoder

class Selection:
    def __init__(
        self,
        decoder: Decoder,
        *,
        tags: bool = False,
        search: bool = False,
        index_terms: bool = False,
        confidence: bool = False,
        already_cut: bool = False,
        drops_punctuation: bool = False,
        stop_words: frozenset[str] | None = None,
        retag: Callable[[list[tuple[str, str]]], list[tuple[str, str]]] | None = None,
    ) -> None: ...
