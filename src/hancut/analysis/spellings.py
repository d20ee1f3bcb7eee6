"""Makes one term of the spellings that differ only in script, width or letter case."""

from collections import defaultdict
from collections.abc import Sequence

from hancut.kernels.base.folding import fold_word


def term_key(word: str) -> str:
    """A lone Chinese character keeps its script, since 麵 and 面 are different words."""
    return word if len(word) == 1 and "\u3400" <= word < "\ufb00" else fold_word(word)


def merge_spellings(groups: Sequence[dict[str, int]]) -> None:
    """Move each term's counts to the spelling that is commonest in all the groups together."""
    folded = {
        word: key
        for counts in groups
        for word, key in zip(counts, map(fold_word, counts), strict=True)
        if key is not word and (len(word) > 1 or term_key(word) != word)
    }
    spellings = folded.keys() | folded.values()
    totals: defaultdict[str, int] = defaultdict(int)
    for counts in groups:
        for word in spellings.intersection(counts):
            totals[word] += counts[word]
    commonest: dict[str, str] = {}
    for word, total in totals.items():
        best = commonest.setdefault(key := folded.get(word, word), word)
        if best is not word and (-total, word) < (-totals[best], best):
            commonest[key] = word
    renamed = {word: best for word in totals if (best := commonest[folded.get(word, word)]) != word}
    for counts in groups:
        for word in counts.keys() & renamed.keys():
            counts[renamed[word]] = counts.get(renamed[word], 0) + counts.pop(word)
