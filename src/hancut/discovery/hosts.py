"""Finds the longer words and names that new user words would break."""

from collections import Counter
from collections.abc import Mapping

from hancut.analysis.terms import load_stop_words
from hancut.discovery.reading import Reading
from hancut.kernels.lexicon.occurrences import Occurrences
from hancut.model import Model

_COMMON = 5  # occurrences, after which a name is likelier than a longer one that starts with it


def find_hosts(
    model: Model, reading: Reading, counts: Mapping[str, int]
) -> dict[str, Counter[str]]:
    """For the folded words in `counts`, count the sound units of the reading that hold them."""
    words, stop_words = list(counts), load_stop_words()
    finder = Occurrences(words, 0)
    found: Counter[tuple[int, str, int, int, bool]] = Counter()
    for block in reading:
        found.update(finder.hosts(block))
    hosts: dict[str, Counter[str]] = {word: Counter() for word in words}
    for (row, host, offset, entity, is_apart), count in found.items():
        word = words[row]
        rest = host[:offset] + host[offset + len(word) :]
        label = model.labels[entity] if entity >= 0 else None
        if len(rest) == 1 and rest in stop_words:  # 河阳城内
            is_sound = False
        elif label == "PER" and (
            len(rest) == 1 or not is_apart
        ):  # 张小凡 holds 小凡, but 宝钗笑 is a mistake.
            is_sound = len(word) == 2 and (offset > 0 or counts[word] < _COMMON)
        else:
            is_sound = is_apart or (label is not None and len(word) == 2)
        if is_sound:
            hosts[word][host] += count
    return hosts
