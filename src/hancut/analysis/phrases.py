"""Sets up the search for key phrases: the bundled rankers, and what a model's tags mean to them."""

import json
import sys
import zlib
from array import array
from functools import cache, lru_cache
from pathlib import Path

from hancut.idf import IDF
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.phrases import Phrases
from hancut.kernels.output.ranker import KeyTable, Ranker, rarity_table
from hancut.model import DATA_FOLDER
from hancut.tagging import UNIVERSAL_TAGS

BUNDLED_RANKERS = Path(DATA_FOLDER, "keywords.zlib")
"""JSON: the `cues`, and in hundredths the weights for a model with coarse words and without."""

# In the order of the kinds in phrase_features.pxd, each with the universal tags that mean it.
_TAGS_BY_KIND = [
    "",
    "n s NOUN",
    "vn an",
    "v VERB",
    "a z ADJ",
    "b",
    "nr nrfg nrt",
    "ns",
    "nt",
    "nz PROPN",
    "eng X",
    "i l",
    "k",
    "t",
    "m f ad",
    "mq q ADP ADV AUX CCONJ DET INTJ NUM PART PRON SCONJ",
    "PUNCT SYM",
]
_KINDS = {tag: kind for kind, tags in enumerate(_TAGS_BY_KIND) for tag in tags.split()}
_DOUBTED, _WANTED = 64, 128


def key_phrases(
    segmenter: Decoder,
    text: str,
    top: int | None,
    idf: IDF,
    stop_words: frozenset[str],
    tags: frozenset[str] | None,
    runs: bool,
) -> list[tuple[str, float]]:
    model = segmenter.model
    names = model.has_coarse_words
    kinds = tag_kinds(model.tags, tuple(segmenter.tag_names[len(model.tags) :]), tags)
    found = Phrases(segmenter, text, _ranker(names), rarities(idf), stop_words, kinds, names, runs)
    return found.best(sys.maxsize if top is None else min(top, sys.maxsize))


@lru_cache(maxsize=16)
def tag_kinds(
    model_tags: tuple[str, ...], user_tags: tuple[str, ...], wanted: frozenset[str] | None
) -> bytes | None:
    """The kernel's entry for each tag, or None if tagging would tell it nothing."""
    is_known = "n" in model_tags or "NOUN" in model_tags
    if wanted is None and not is_known:
        return None
    entries = []
    for tag in model_tags + user_tags:
        kind = _KINDS.get(tag) or _KINDS.get(UNIVERSAL_TAGS.get(tag, "n"), 0) if is_known else 0
        if wanted is not None:
            entries.append(kind + _WANTED * (tag in wanted))
        else:
            entries.append(kind + _WANTED * (kind < _KINDS["q"]) + _DOUBTED * (kind >= _KINDS["t"]))
    return bytes(entries)


@lru_cache(maxsize=4)
def rarities(idf: IDF) -> KeyTable:
    return rarity_table(idf.weights, idf.unseen)


@cache
def _ranker(has_coarse_words: bool) -> Ranker:
    stored = json.loads(zlib.decompress(BUNDLED_RANKERS.read_bytes()))
    weights = stored["coarse" if has_coarse_words else "fine"]
    return Ranker(stored["cues"], array("f", [weight / 100 for weight in weights]))
