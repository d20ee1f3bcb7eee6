"""Splits a corpus so that no test sentence is also a training sentence."""

import random
from collections.abc import Iterable

from hancut.errors import HancutError
from hancut.sentence import Sentence


def split_corpus(
    sentences: Iterable[Sentence], test_share: float = 0.2, *, seed: int = 0
) -> tuple[list[Sentence], list[Sentence]]:
    """Return (train, test), both in the corpus's order and neither empty.

    Of sentences with the same text, however they are cut, only the first is kept.
    """
    if not 0 < test_share < 1:
        raise HancutError(f"the test share must lie between 0 and 1, such as 0.2, not {test_share}")
    by_text: dict[str, Sentence] = {}
    for sentence in sentences:
        by_text.setdefault("".join(sentence.words), sentence)
    distinct = list(by_text.values())
    if len(distinct) < 2:
        raise HancutError("a split needs at least two different sentences")
    test_size = min(max(round(test_share * len(distinct)), 1), len(distinct) - 1)
    # Of the generator's methods, only random() is promised to repeat across Python versions.
    generator = random.Random(seed)
    held_out = set(sorted(range(len(distinct)), key=lambda _: generator.random())[:test_size])
    train = [sentence for index, sentence in enumerate(distinct) if index not in held_out]
    return train, [distinct[index] for index in sorted(held_out)]
