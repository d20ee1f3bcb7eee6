"""The places in the labelled text where another word could stand."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import labelled
from folds import fold
from labelled import APART, OUTSIDE, Labelled

CONTEXT_WORDS = 4
SENTENCES_A_SOURCE = 12_000

Slot = tuple[Labelled, Labelled]  # what stands before and after


def slots_of(tokens: Labelled) -> Iterator[tuple[str, Slot]]:
    """Each entity by its label and each other word by its tag, with whole entities around it."""
    starts = [at for at, token in enumerate(tokens) if token.entity[0] not in "ME"] + [len(tokens)]
    for number, first in enumerate(starts[:-1]):
        token, stop = tokens[first], starts[number + 1]
        if token.entity == OUTSIDE:
            is_pronoun = token.word in ("他", "她")
            kind = "pronoun" if is_pronoun else token.tag if token.word[1:] else ""
        else:
            # 王 in 王先生 and 美 in 访美 have neighbours that no whole name has.
            kind = token.entity[2:] if token.word[1:] or stop > first + 1 else ""
        if kind and token.join == APART and all(t.join == APART for t in tokens[stop : stop + 1]):
            left = starts[max(number - CONTEXT_WORDS, 0)]
            right = starts[min(number + 1 + CONTEXT_WORDS, len(starts) - 1)]
            yield kind, (tokens[left:first], tokens[stop:right])


class Hosts:
    def __init__(self, work: Path, chooser: random.Random) -> None:
        self.chooser, self.slots = chooser, defaultdict(list)
        tagged: Counter[tuple[str, str]] = Counter()
        for path in sorted(work.glob("labelled/*.jsonl")):
            if not path.name.startswith("built"):
                found = defaultdict(list)
                sentences = labelled.read(path)
                tagged.update(token[:2] for tokens in sentences for token in tokens)
                for tokens in sentences[:SENTENCES_A_SOURCE]:
                    for kind, slot in slots_of(tokens):
                        found[kind].append(slot)
                for kind, group in found.items():
                    self.slots[kind].append(group)
        self.seen: Counter[str] = Counter()
        self.usual_tags: dict[str, str] = {}
        for (word, tag), count in tagged.most_common():
            self.seen[fold(word)] += count
            self.usual_tags.setdefault(word, tag)

    def slot(self, kind: str) -> Slot:
        sources = self.slots.get(kind, self.slots["n"])
        # Square roots favour the small sources.
        (source,) = self.chooser.choices(sources, [len(group) ** 0.5 for group in sources])
        return self.chooser.choice(source)

    def around(self, kind: str, tokens: Labelled) -> Labelled:
        before, after = self.slot(kind)
        return before + tokens + after
