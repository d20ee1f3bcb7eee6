from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.tokens import Token

def tokenize(
    segmenter: Decoder,
    text: str,
    *,
    tags: bool = False,
    confidence: bool = False,
    search: bool = False,
) -> list[Token]: ...
