"""Chooses a model's alphabet: which characters get a symbol, and which fold together."""

import unicodedata
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from hancut.errors import HancutError
from hancut.kernels.lexicon.alphabet import Alphabet, is_han, may_have_symbol
from hancut.training.text import code_points

Tables = dict[str, memoryview]

_EDGE, _DIGIT, _LETTER, _HAN, _SIGN, _NUMERAL, _DATE, _PAUSE = range(8)
# The reserved symbols of kernels/lexicon/alphabet.pxd, each with its spelling and shape.
_RESERVED = {" ": _EDGE, "0": _DIGIT, "A": _LETTER, "〓": _HAN, "\ufffd": _SIGN}
ANY_DIGIT, ANY_LETTER = map(list(_RESERVED).index, "0A")
_SHAPES = (
    dict.fromkeys("〇○零一二三四五六七八九十百千万亿两萬億兩廿", _NUMERAL)
    | dict.fromkeys("年月日时分秒時", _DATE)
    | dict.fromkeys(",。、;:?!", _PAUSE)
)
_NARROWED = {
    wide: unicodedata.normalize("NFKC", wide)
    for wide in map(chr, [*range(0xFF01, 0xFF65), *range(0xFE50, 0xFE58), *range(0xFE59, 0xFE67)])
}
_LOOK_ALIKES = dict.fromkeys("⋯┅", "…") | dict.fromkeys("―─", "—") | dict.fromkeys("•‧・", "·")
_MOST_SYMBOLS = 1 << 16


def count_characters(text: str) -> dict[str, int]:
    counts = np.bincount(code_points(text))
    return {chr(point): int(counts[point]) for point in np.flatnonzero(counts)}


class Symbols:
    """An alphabet under construction. Common characters come first, to share cache lines."""

    def __init__(
        self,
        counts: Mapping[str, int],
        folds: Mapping[str, str] | None = None,
        base: Mapping[str, memoryview] | None = None,
    ) -> None:
        """`folds` maps characters to those they score as. A `base` model keeps its symbols."""
        self.spellings = list(map(chr, base["spellings"]) if base else _RESERVED)
        self.shapes = list(base["shapes"] if base else _RESERVED.values())
        self.symbols = dict(zip(base["code_points"], base["symbols"], strict=True)) if base else {}
        folds = _NARROWED | _LOOK_ALIKES | dict(folds or {})
        for character in sorted(counts, key=lambda character: (-counts[character], character)):
            self._add(folds.get(character, character))
        for variant, character in folds.items():
            if ord(character) in self.symbols:
                self.symbols.setdefault(ord(variant), self.symbols[ord(character)])
        if len(self.spellings) > _MOST_SYMBOLS:
            raise HancutError(f"a model holds at most {_MOST_SYMBOLS} distinct characters")
        tables = self.tables()
        self.alphabet = Alphabet(tables["code_points"], tables["symbols"], tables["shapes"])

    def _add(self, character: str) -> None:
        if ord(character) not in self.symbols and may_have_symbol(character):
            self.symbols[ord(character)] = len(self.spellings)
            self.spellings.append(character)
            self.shapes.append(_SHAPES.get(character, _HAN if is_han(character) else _SIGN))

    def __len__(self) -> int:
        return len(self.spellings)

    def encode(self, text: str) -> NDArray[np.uint16]:
        return np.asarray(self.alphabet.encode(text))

    def tables(self) -> Tables:
        points = sorted(self.symbols)
        return {
            "code_points": np.array(points, np.uint32).data,
            "symbols": np.array([self.symbols[point] for point in points], np.uint16).data,
            "shapes": np.array(self.shapes, np.uint8).data,
            "spellings": code_points("".join(self.spellings)).data,
        }
