"""Sorts words into kinds, by how well the corpus and the lexicons attest them.

All the words of a kind and length share weights, which is how a lexicon helps with words never
trained on. A kind is corpus band * 10 + lexicon band.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hancut.training.packing import Numbers
from hancut.training.strings import Strings
from hancut.training.text import Words
from hancut.wordlist import WordList

_LEXICON_BANDS = 10
_LEXICON_COUNTS = [5, 50, 1000]


def combine(corpus_bands: Numbers, lexicon_bands: Numbers) -> NDArray[np.uint8]:
    return np.asarray(corpus_bands * _LEXICON_BANDS + lexicon_bands, np.uint8)


def separate(kinds: Numbers) -> tuple[Numbers, Numbers]:
    """The corpus bands and the lexicon bands."""
    return kinds // _LEXICON_BANDS, kinds % _LEXICON_BANDS


def corpus_bands(as_word: Numbers, in_text: Numbers) -> NDArray[np.uint8]:
    """Band strings by how often they are a word where they occur, then by how often that is."""
    conditions = [as_word == 0, 5 * as_word < in_text, 5 * as_word < 4 * in_text]
    return np.select([*conditions, as_word == 1, as_word < 5], range(5), 5).astype(np.uint8)


def add_lexicons(strings: Strings, lexicons: Sequence[WordList]) -> NDArray[np.uint8]:
    """Band the lexicons' words by their count, if any, and by whether several lexicons agree."""
    numbered = [
        strings.add_words(Words(lexicon.words), np.array([n != 0 for n in lexicon.counts], bool))
        for lexicon in lexicons
    ]
    listings = np.zeros(len(strings), np.int64)
    counts = np.zeros(len(strings))
    for lexicon, numbers in zip(lexicons, numbered, strict=True):
        listings[np.unique(numbers)] += 1
        np.maximum.at(counts, numbers, np.array([count or 0 for count in lexicon.counts], float))
    counted = 2 + 2 * np.digitize(counts, _LEXICON_COUNTS) + (listings > 1)
    return np.where(counts > 0, counted, listings > 0).astype(np.uint8)
