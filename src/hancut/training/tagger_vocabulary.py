"""The words that a tagger knows: those of its corpus, its lexicons and its base model."""

import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from hancut.errors import HancutError
from hancut.kernels.learn.tagger_learner import identify_words
from hancut.kernels.lexicon.alphabet import Alphabet
from hancut.kernels.tag.tagger import Layout
from hancut.training.packing import Numbers
from hancut.training.tagger_entries import (
    Counts,
    Entries,
    choose_entries,
    inherited_counts,
    modes_of,
    pack_entries,
    tags_of,
)
from hancut.training.text import Words
from hancut.wordlist import WordList

_FOLDS = 10
_UNKNOWN = pack_entries(Layout.rare, *[Layout.no_tag] * 3)
_AGREEMENT = 0.95


class Listing(NamedTuple):
    """Words by their identities, with an entry each."""

    identities: Numbers
    entries: Entries


NO_WORDS = Listing(np.zeros(0, np.uint32), np.zeros(0, np.uint32))


def identify(alphabet: Alphabet, words: Words) -> tuple[Numbers, Numbers]:
    """Each word's identity and script."""
    identities, scripts = np.empty(len(words.ends), np.uint32), np.empty(len(words.ends), np.uint16)
    identify_words(alphabet, words.text, words.ends, identities, scripts)
    return identities, scripts


def as_hints(identities: Numbers, tags: Iterable[str]) -> Listing:
    """Another tag set's tags as evidence. A hash numbers them, so that all trainings agree."""
    hints = np.array(
        [zlib.crc32(tag.encode(errors="replace")) % Layout.no_tag for tag in tags], np.int64
    )
    return Listing(identities, pack_entries(Layout.rare, Layout.no_tag, Layout.no_tag, hints))


def list_lexicon(alphabet: Alphabet, lexicon: WordList) -> Listing:
    tagged = {word: tag for word, tag in zip(lexicon.words, lexicon.tags, strict=True) if tag}
    identities, scripts = identify(alphabet, Words(list(tagged)))
    hints = as_hints(identities, tagged.values())
    return Listing(*(column[scripts == Layout.chinese] for column in hints))


class Vocabulary:
    """`entries` is what the model will hold of each word, and `numbers` the corpus's words."""

    def __init__(
        self,
        identities: Numbers,
        scripts: Numbers,
        gold: Numbers,
        inherited: Listing,
        hinted: Sequence[Listing],
        rare_below: float,
        least_share: float,
    ) -> None:
        self._thresholds = rare_below, least_share
        own, self.numbers = np.unique(identities, return_inverse=True)
        self._scripts = np.zeros(len(own), np.int64)
        self._scripts[self.numbers] = scripts

        # The first listing of a word wins.
        listed, entries = map(np.concatenate, zip(inherited, *hinted, strict=True))
        _, firsts = np.unique(listed, return_index=True)
        places = np.searchsorted(own, listed[firsts]).clip(max=len(own) - 1)
        shared = own[places] == listed[firsts]
        self._earlier = np.full(len(own), _UNKNOWN)
        self._earlier[places[shared]] = entries[firsts[shared]]
        others = np.sort(firsts[~shared])
        self._identities, self._others = own, Listing(listed[others], entries[others])

        self._tagged = np.flatnonzero(gold != Layout.no_tag)
        old = inherited_counts(self._earlier)
        words = np.append(self.numbers[self._tagged], old.words).astype(np.int64)
        keys = words << Layout.tag_bits | np.append(gold[self._tagged], old.tags)
        pairs, numbers = np.unique(keys, return_inverse=True)
        self._pairs = numbers[: len(self._tagged)]
        # One correction makes a word well known, which gives it weights of its own.
        self._worth = 1 if inherited is NO_WORDS else rare_below
        counts = np.bincount(numbers, np.append(np.full(len(self._pairs), self._worth), old.counts))
        self._seen = Counts(pairs >> Layout.tag_bits, pairs & Layout.no_tag, counts)

    def usual_tag(self, script: int, agreement: float = 0) -> int | None:
        """The tag of most distinct words in this script, if it has this share of them."""
        tags = self._seen.tags[self._scripts[self._seen.words] == script]
        counts = np.bincount(tags, minlength=1)
        return int(counts.argmax()) if counts.max() > agreement * len(tags) else None

    def fallbacks(self, blank_tag: int) -> Entries:
        """The entry of an unknown word of each script."""
        tags = {
            script: self.usual_tag(script, _AGREEMENT) for script in (Layout.foreign, Layout.number)
        }
        tags |= {Layout.sign: blank_tag, Layout.blank: blank_tag}
        entries = np.full(Layout.blank + 1, _UNKNOWN)
        for script, tag in tags.items():
            if tag is not None:
                entries[script] = pack_entries(Layout.one, tag, tag, tag)
        return entries

    def entries(self, fallbacks: Entries, without: Numbers | int = 0) -> Entries:
        """The entries of the corpus's distinct words, from their counts less `without`."""
        seen = self._seen._replace(counts=self._seen.counts - without)
        entries = choose_entries(seen, self._earlier, *self._thresholds)
        fallback = fallbacks[self._scripts]
        # A rare word that only bears out its script's usual tag needs no entry of its own.
        usual = pack_entries(Layout.rare, tags_of(fallback, 0), Layout.no_tag, Layout.no_tag)
        return np.where((entries == _UNKNOWN) | (entries == usual), fallback, entries)

    def held_out_entries(self, fallbacks: Entries) -> Entries:
        """An entry for each word of the corpus, in order, as the other tenths of it would have it.

        If a word saw its own counts, the tagger would learn that an entry is never wrong.
        """
        found = np.empty(len(self.numbers), np.uint32)
        bounds = np.linspace(0, len(found), _FOLDS + 1).astype(np.int64)
        for fold in range(_FOLDS):
            start, end = bounds[fold : fold + 2]
            pairs = self._pairs[slice(*np.searchsorted(self._tagged, [start, end]))]
            own = self._worth * np.bincount(pairs, minlength=len(self._seen.counts))
            found[start:end] = self.entries(fallbacks, own)[self.numbers[start:end]]
        return found

    def as_unknown(self, fallbacks: Entries) -> tuple[Entries, Numbers]:
        """For each word of the corpus, its entry had it never been seen, and how often it was."""
        seen = np.bincount(self._seen.words, self._seen.counts, len(self._scripts))
        return self.entries(fallbacks, self._seen.counts)[self.numbers], seen.clip(1)[self.numbers]

    def listing(self, fallbacks: Entries) -> Listing:
        """What the model will hold, with the words that it will meet most often first."""
        entries = self.entries(fallbacks)
        order = np.argsort(-np.bincount(self.numbers), kind="stable")
        order = order[(entries != fallbacks[self._scripts])[order]]
        own = Listing(self._identities[order], entries[order])
        identities, entries = map(np.concatenate, zip(own, self._others, strict=True))
        if len(identities) > Layout.most_words:
            raise HancutError(f"a tagger holds at most {Layout.most_words:,} distinct words")
        # Rare words go last and by entry, which compresses far better.
        order = np.argsort(np.where(modes_of(entries) == Layout.rare, entries, 0), kind="stable")
        return Listing(identities[order], entries[order])
