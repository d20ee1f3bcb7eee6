from hancut.kernels.decode.decoder import Decoder

def is_term(word: str, stop_words: frozenset[str]) -> bool: ...
def find_terms(
    segmenter: Decoder,
    text: str,
    stop_words: frozenset[str],
    search: bool,
    tags: frozenset[str] | None,
) -> list[str]: ...
