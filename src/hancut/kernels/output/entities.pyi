import re
from typing import NamedTuple, final

from hancut.kernels.decode.decoder import Decoder

class Entity(NamedTuple):
    text: str
    start: int
    end: int
    label: str

@final
class Rule:
    pattern: re.Pattern[str]
    labels: tuple[str, ...]
    def __init__(self, pattern: re.Pattern[str], openers: str) -> None: ...

def find_entities(decoder: Decoder, texts: list[str], rule: Rule) -> list[list[Entity]]: ...
def fine_words(decoder: Decoder, text: str) -> list[tuple[int, bool, bool]]: ...
