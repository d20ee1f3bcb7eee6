from hancut.kernels.decode.decoder import Decoder

class Indexer:
    def __init__(
        self,
        decoder: Decoder,
        stop_words: frozenset[str],
        tags: frozenset[str] | None = None,
        normalizes: bool = True,
    ) -> None: ...
    def find(self, text: str) -> list[str]: ...
