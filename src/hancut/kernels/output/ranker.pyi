from array import array
from typing import final

FEATURES: dict[str, int]

@final
class KeyTable: ...

@final
class Ranker:
    def __init__(self, cues: list[str], weights: array[float]) -> None: ...

def rarity_table(idf: dict[str, float], highest: float) -> KeyTable: ...
def weight_count(cue_count: int) -> int: ...
