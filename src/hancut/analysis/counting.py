"""Says which words count as terms, and counts them."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from threading import Lock
from typing import TypeAlias

from hancut.analysis.entities import known_labels, measures
from hancut.analysis.spellings import merge_spellings
from hancut.analysis.terms import StopWords, is_term, load_stop_words, tag_set
from hancut.errors import HancutError
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Entity, Rule, find_entities
from hancut.kernels.output.tally import Tally
from hancut.model import Model

Piece: TypeAlias = tuple[Sequence[str], Sequence[int] | None]
"""Some texts, and the number of each one's group; or None if all are in group 0."""
Spread: TypeAlias = Callable[[Callable[[Piece], None], Iterable[Piece]], Iterable[None]]

_ROOM = 1 << 23  # characters of distinct terms in all the threads' tallies: about 150 MB
_MOST_WORDS = 1 << 30  # A tally counts in 32 bits.
_FIGURE_TAGS = frozenset(["m", "mq", "q", "t", "NUM"])
_NO_RULE = Rule(re.compile(""), "")


class TermCounter:
    """What to count, and how. The words are coarse if the model has such, unless `coarse` says."""

    def __init__(
        self,
        segmenter: Decoder | None = None,
        *,
        coarse: bool | None = None,
        stop_words: StopWords = "default",
        tags: Iterable[str] | None = None,
        labels: Iterable[str] | None = None,
        min_length: int = 1,
        fold: bool = True,
    ) -> None:
        if not isinstance(segmenter, Decoder | None):
            raise TypeError(f"segmenter must be a Segmenter, not {segmenter!r:.60}")
        self.segmenter = segmenter or Decoder(Model.load(), coarse is not False)
        model = self.segmenter.model
        if coarse:
            Decoder(model, True)  # which says why, if the model has no coarse words
        if tags is not None and labels is not None:
            raise HancutError("tags choose words and labels choose entities: give only one of them")
        if min_length < 1:
            raise HancutError(f"min_length must be 1 or more, not {min_length}")
        self.coarse = model.has_coarse_words if coarse is None else coarse
        self.stop_words = load_stop_words(stop_words)
        self.tags = None if tags is None else tag_set(self.segmenter, tags)
        self.labels = None if labels is None else _label_set(self.segmenter, labels)
        self.min_length, self.fold = min(min_length, sys.maxsize), fold

    def count(self, pieces: Iterable[Piece], spread: Spread = map) -> dict[int, Counter[str]]:
        """Return the counts of each group that has any terms. `spread` may use threads."""
        counts: defaultdict[int, dict[str, int]] = defaultdict(dict)
        tallies: list[Tally] = []
        idle: list[Tally] = []
        lock = Lock()

        def add_terms(piece: Piece) -> None:
            with lock:
                if not idle:
                    tallies.append(self._new_tally())
                    idle.append(tallies[-1])
                tally = idle.pop()
            tally.add(tuple(piece[0]), piece[1])
            with lock:
                if tally.spelled * len(tallies) > _ROOM or tally.words_read > _MOST_WORDS:
                    tally.empty_into(counts)
                idle.append(tally)

        def add_entities(piece: Piece) -> None:
            found = self._entities(list(piece[0]))
            with lock:
                for entities, group in zip(found, piece[1] or repeat(0), strict=False):
                    for entity in entities:
                        counts[group][entity.text] = counts[group].get(entity.text, 0) + 1

        for _ in spread(add_terms if self.labels is None else add_entities, pieces):
            pass
        idle.clear()
        while tallies:
            tallies.pop().empty_into(counts)
        if self.fold:
            merge_spellings(list(counts.values()))
        return {group: commonest_first(counts.pop(group)) for group in sorted(counts)}

    def places(self, line: str) -> list[tuple[int, int]]:
        """The start and end of each term that counts in one line."""
        if self.labels is None:
            return self._new_tally().places(line)
        return [(entity.start, entity.end) for entity in self._entities([line])[0]]

    def _entities(self, texts: list[str]) -> list[list[Entity]]:
        """Those of each text that count, when `labels` was given."""
        assert self.labels is not None
        # The rule needs the GIL, so it is left out unless it is wanted.
        rule = _NO_RULE if self.labels.isdisjoint(measures().labels) else measures()
        return [
            [
                entity
                for entity in entities
                if entity.label in self.labels
                and len(entity.text) >= self.min_length
                and is_term(entity.text, self.stop_words)
            ]
            for entities in find_entities(self.segmenter, texts, rule)
        ]

    def _new_tally(self) -> Tally:
        tags = self.tags
        wanted = None if tags is None else bytes(tag in tags for tag in self.segmenter.tag_names)
        figures = not _FIGURE_TAGS.isdisjoint(tags or ())
        return Tally(self.segmenter, self.coarse, self.stop_words, wanted, figures, self.min_length)


def commonest_first(counts: dict[str, int]) -> Counter[str]:
    """Ties go by spelling, so that the order does not hang on which thread came first."""
    by_count: defaultdict[int, list[str]] = defaultdict(list)
    for word, count in counts.items():
        by_count[count].append(word)
    ordered: Counter[str] = Counter()
    for count in sorted(by_count, reverse=True):
        dict.update(ordered, zip(sorted(by_count[count]), repeat(count)))
    return ordered


def _label_set(segmenter: Decoder, labels: Iterable[str]) -> frozenset[str]:
    names = labels.replace(",", " ").split() if isinstance(labels, str) else list(labels)
    if not names:
        raise HancutError("labels is empty: name some, such as PER,LOC,ORG")
    return known_labels(segmenter, names)
