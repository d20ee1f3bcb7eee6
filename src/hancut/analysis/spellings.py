"""Makes one term of the spellings that differ only in script, width or letter case."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from hancut.kernels.base.folding import fold_word


def term_key(word: str) -> str:
    """A lone Chinese character keeps its script, since 麵 and 面 are different words."""
    return word if len(word) == 1 and "\u3400" <= word < "\ufb00" else fold_word(word)


def merge_spellings(groups: Sequence[dict[str, int]]) -> None:
    """Move each term's counts to the spelling that is commonest in all the groups together."""
    variants: defaultdict[str, dict[str, int]] = defaultdict(dict)
    unfolded: Counter[str] = Counter()
    for counts in groups:
        unfolded.update({word: n for word, n in counts.items() if term_key(word) != word})
    for word, n in unfolded.items():
        variants[term_key(word)][word] = n
    for counts in groups:
        for key in counts.keys() & variants.keys():
            variants[key][key] = variants[key].get(key, 0) + counts[key]
    commonest = {}
    for spellings in variants.values():
        if len(spellings) > 1:
            best, *others = sorted(sorted(spellings), key=spellings.__getitem__, reverse=True)
            commonest.update(dict.fromkeys(others, best))
    for counts in groups:
        for word in counts.keys() & commonest.keys():
            counts[commonest[word]] = counts.get(commonest[word], 0) + counts.pop(word)
