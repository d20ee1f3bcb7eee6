"""What the model that finds names knows of each word beforehand, from the corpus and lexicons."""

from itertools import chain
from pathlib import Path

import corpora
import numpy as np
import regex
from labelled import Labelled, Token

import hancut
from hancut.training.name_rows import Hinted, look_up
from hancut.training.namer import Hints, find_features
from hancut.training.tagger_vocabulary import identify
from hancut.training.text import Words

FOLDS = 10
TAG_CLASSES = [
    "n",
    "nz",
    "nr",
    "ns",
    "nt",
    "v",
    "vn",
    "a",
    "d",
    "m",
    "q",
    "r",
    "p",
    "c",
    "u",
    "t",
    "f",
    "s",
    "b",
    "i",
    "k",
    "y",
    "e",
    "eng",
    "x",
]
USES = [*TAG_CLASSES, "PER", "LOC", "ORG", "B-ORG", "M-ORG", "E-ORG", "B-LOC", "E-LOC", "in PER"]
# How a word is attested: once, mostly in one use, nearly always in it.
ONCE, MIXED, STEADY = range(3)
SEEN_AS_NEW = 0.3  # A word that occurs n times is shown without its use with this chance over n.

JIEBA_TAGS = {"nr": 1, "nrfg": 1, "nrt": 2, "ns": 3, "nt": 4, "nz": 5, "j": 6}
COMMON_WORD = 7
# What CC-CEDICT's gloss of a capitalised entry says that it is.
GLOSS_KINDS = [
    r"^\[[^]]*\] /surname",
    r"\(\d{3,4}[-–]|\(name\)|\(c\. \d|, (?:\w+ ){1,3}(?:poet|writer|actor|politician|novelist)",
    r"company|Corporation|brand|University|Party|Ministry|Agency|Organization|[Bb]ank|Group|newspaper",
    r"[Cc]ounty|[Cc]ity|[Dd]istrict|[Pp]rovince|[Tt]own|capital|River|[Ii]sland|Mount|Lake|state",
    r"",
]
_GLOSS_KINDS = list(map(regex.compile, GLOSS_KINDS))
PLAIN_GLOSS = len(GLOSS_KINDS) + 1


def use_of(token: Token) -> int:
    if token.entity[0] == "S":
        return USES.index(token.entity[2:])
    if token.entity in USES:
        return USES.index(token.entity)
    if token.entity.endswith("PER"):
        return USES.index("in PER")
    return next((TAG_CLASSES.index(t) for t in (token.tag, token.tag[0]) if t in TAG_CLASSES), 0)


def usual_uses(counts: np.ndarray) -> np.ndarray:
    """A byte for each row of counts by use: the commonest, and how well it is attested."""
    totals, most = counts.sum(1), counts.max(1)
    attested = np.where(totals == 1, ONCE, np.where(most < 0.8 * totals, MIXED, STEADY))
    return np.where(totals > 0, 1 + 3 * counts.argmax(1) + attested, 0)


def lexicon_hints(data: Path) -> dict[str, int]:
    """A byte a word: jieba's tag in 3 bits, CC-CEDICT's kind in 3, and whether it is a place."""
    hints = {
        word: JIEBA_TAGS.get(tag, COMMON_WORD)
        for word, (count, tag) in corpora.read_jieba(data).items()
        if len(word) <= 3 or (len(word) == 4 and (count > 3 or tag in JIEBA_TAGS))
    }
    for word, gloss in corpora.read_cedict(data).items():
        kinds = (kind for kind, sign in enumerate(_GLOSS_KINDS, 1) if sign.search(gloss))
        kind = next(kinds) if gloss[1].isupper() else PLAIN_GLOSS
        hints[word] = hints.get(word, 0) | kind << 3
    for place in corpora.read_official_places(data):
        if 2 <= len(place) <= 4:
            hints[place] = hints.get(place, 0) | 1 << 6
    return hints


def term_pairs(data: Path, model: hancut.Model) -> Hinted:
    """The neighbouring words of listed terms, with a hint of the list and the place in the term."""
    jieba = corpora.read_jieba(data)
    titles = corpora.read_titles(data, "wiktionary") | corpora.read_titles(data, "wikipedia")
    lists = [
        [word for word, (count, tag) in jieba.items() if tag == "nt" and count > 3],
        [word for word, gloss in corpora.read_cedict(data).items() if gloss[1].isupper()],
        [word for word, gloss in corpora.read_cedict(data).items() if "/to " not in gloss],
        [word for word, (_, tag) in jieba.items() if tag in ("n", "nz") and len(word) <= 4],
        sorted(title for title in titles if 3 <= len(title) <= 4),
    ]
    cut = hancut.Segmenter(model).cut
    terms, hints = [], []
    for number, listed in enumerate(lists):
        for words in map(cut, listed):
            if 2 <= len(words) <= 5:
                inner = [0] if len(words) == 2 else [1, *[2] * (len(words) - 3), 3]
                terms.append(words)
                hints += [0, *(1 + len(lists) * place + number for place in inner), 0]
    words = Words(list(chain.from_iterable(terms)))
    bounds = np.cumsum([0, *map(len, terms)])
    keys = find_features(model.scorer.alphabet, words, bounds, np.zeros(len(words.ends)))[1][:, 0]
    order = np.argsort(hints, kind="stable")[hints.count(0) :]
    keys, firsts = np.unique(keys[order], return_index=True)
    return Hinted(keys, np.array(hints)[order][firsts])


def find_hints(
    data: Path, model: hancut.Model, sentences: list[Labelled], is_real: np.ndarray
) -> Hints:
    """A tenth of the corpus sees only the other tenths' uses, so that they seem fallible.

    Only the uses of tokens that `is_real` flags are counted.
    """
    alphabet, tokens = model.scorer.alphabet, list(chain.from_iterable(sentences))
    listed = lexicon_hints(data)
    in_corpus = identify(alphabet, Words([token.word for token in tokens]))[0]
    in_lexicons = identify(alphabet, Words(list(listed)))[0]
    identities = np.unique(np.append(in_corpus, in_lexicons))
    numbers = np.searchsorted(identities, in_corpus)
    known = {token: use_of(token) for token in set(tokens)}
    cells = numbers * len(USES) + np.fromiter(map(known.get, tokens), int)

    def count(part: np.ndarray) -> np.ndarray:
        real = cells[part[is_real[part]]]
        return np.bincount(real, minlength=len(identities) * len(USES)).reshape(-1, len(USES))

    everything = np.arange(len(cells))
    counts, parts = count(everything), np.array_split(everything, FOLDS)
    held_out = np.concatenate([usual_uses(counts - count(part))[numbers[part]] for part in parts])
    held_out[np.random.default_rng(0).random(len(cells)) * counts.sum(1)[numbers] < SEEN_AS_NEW] = 0
    upper = look_up(in_lexicons, np.array(list(listed.values())), identities) << 8
    return Hints(
        identities, upper | usual_uses(counts), upper[numbers] | held_out, term_pairs(data, model)
    )
