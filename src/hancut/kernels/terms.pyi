from hancut.kernels.decoder import Decoder

def fold_word(word: str) -> str: ...
def is_term(word: str, stop_words: frozenset[str]) -> bool: ...
def find_terms(
    segmenter: Decoder,
    text: str,
    stop_words: frozenset[str],
    search: bool,
    tags: frozenset[str] | None,
) -> list[str]: ...
