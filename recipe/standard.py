"""Where fine words start: a blend of the teacher's heads, then the default model's conventions.

A cut is a flag for each unit of a shard, set where a word starts.
"""

from collections.abc import Container, Mapping
from functools import cache
from itertools import accumulate, pairwise

import numpy as np
import regex

# The Treebank head leads. GSD, GSD with affixes joined, and OntoNotes settle its doubts.
HEAD_WEIGHTS = np.array([0.4, 0.05, 0.25, 0.3, 0])
THRESHOLD = 0.4
GSD, LAC = 1, 4
LONG_COMPOUND = 4
# An entity's edge is a cut unless the heads rule it out, and a short name is whole unless they do.
UNLIKELY, LIKELY = 0.1, 0.8

# Conventions where the corpora disagree or the teacher wavers. Each group becomes a word.
APART = [
    r"(\p{Han}{2,})(们)",  # 孩子 们, but 我们
    r"(副)(\p{Han}+[长席理任记统官授])",  # 副 主席
    r"(很)([^多少])",
    r"(\d+)(年代)",
    r"([\d十百千万]+)([多余])",
    r"(\w+)([·•‧・])(\w+)(?:([·•‧・])(\w+))*",  # the parts of a foreign name
    r"(\p{Han}{2,})([省市县区]委)",
]
# Two neighbours, written with a space between them, that make one word.
TOGETHER = [r"\d{4} 年", r"\p{Han}{2} 主义", r"…+ …+", r"—+ —+", r"[省市县区党团] 委"]
# The first characters of short compounds that name a thing, where the heads see a modifier.
PREFIXES = (
    "高低亚半微超次准非反副大小中老新白黑红黄青蓝绿紫冷热干鲜酸甜臭软硬长短轻重纯原总单双多全"
)

_APART = regex.compile("|".join(APART))
_TOGETHER = regex.compile("|".join(TOGETHER))
_ENDS_TOGETHER = frozenset("年义…—委")
_NOT_A_THING = regex.compile(r"/(?:to |\(?idiom|\(?coll)")


def probabilities_of(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logits.astype(np.float32)))


def words_of(units: list[str], cuts: np.ndarray) -> list[tuple[int, int, str]]:
    edges = pairwise([*np.flatnonzero(cuts).tolist(), len(units)])
    return [(first, stop, "".join(units[first:stop])) for first, stop in edges]


def fine_cuts(
    units: list[str],
    heads: np.ndarray,
    fixed: np.ndarray,
    entities: list[tuple[int, int, str]],
    lexicon: Container[str],
    glosses: Mapping[str, str],
) -> np.ndarray:
    """`units` are folded, and `fixed` flags the cuts that whitespace and sentence ends make."""
    blended = np.append(np.where(fixed, 1, heads @ HEAD_WEIGHTS), 1)
    cuts, in_person = blended > THRESHOLD, np.zeros(len(units), bool)
    for first, stop, label in entities:
        if min(blended[first], blended[stop]) > UNLIKELY:
            cuts[first] = cuts[stop] = True
            if label == "PER" and all(
                len(unit) == 1 and unit.isalpha() for unit in units[first:stop]
            ):
                in_person[first:stop] = True
                if stop - first <= 3:
                    cuts[first + 1 : stop] = blended[first + 1 : stop] > LIKELY
    cuts = cuts[:-1]
    words = words_of(units, cuts)
    for (start, _, before), (first, stop, word) in pairwise([(0, 0, ""), *words]):
        # A long compound that no lexicon lists is more use in GSD's finer parts: 纤维板 厂.
        if stop - first >= LONG_COMPOUND and word not in lexicon and not in_person[first]:
            cuts[first + 1 : stop] = heads[first + 1 : stop, GSD] > 0.5
        elif cuts[start] and not fixed[first] and is_short_compound(before, word, glosses):
            cuts[first] = False
    return cuts


def is_short_compound(before: str, word: str, glosses: Mapping[str, str]) -> bool:
    """高血压 and 十二指肠, which a dictionary lists as nouns."""
    fits = len(word) == 2 and ((len(before) == 1 and before in PREFIXES) or before == "十二")
    return fits and before + word in glosses and not _NOT_A_THING.search(glosses[before + word])


@cache
def _inner_cuts(word: str) -> frozenset[int]:
    match = _APART.fullmatch(word)
    return (
        frozenset(s for starts in match.allspans()[1:] for s, _ in starts) if match else frozenset()
    )


def apply_conventions(units: list[str], cuts: np.ndarray, fixed: np.ndarray) -> None:
    previous = ""
    for first, stop, word in words_of(units, cuts):
        if word[-1] in _ENDS_TOGETHER and not fixed[first]:
            if _TOGETHER.fullmatch(f"{previous} {word}"):
                cuts[first] = False
            elif word == "委" and previous[2:] and previous[-1] in "省市县区":
                cuts[first - 1], cuts[first] = True, False
        if len(word) > 1 and (inner := _inner_cuts(word)):
            offsets = accumulate(map(len, units[first : stop - 1]))
            cuts[first + 1 : stop] = [offset in inner for offset in offsets]
        previous = word
