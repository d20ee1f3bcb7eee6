from typing import TypeAlias

from hancut.kernels.decode.decoder import Decoder

_Scores: TypeAlias = tuple[int, int, int, int]
# The character scored, the span of the lexicon word, and what the word adds to each state.
_Share: TypeAlias = tuple[int, tuple[int, int], _Scores]

def inspect_lattice(
    segmenter: Decoder, text: str
) -> tuple[list[_Scores], list[list[bool]], list[_Share]]: ...
