"""Finds the keywords of a text: phrases by a learnt ranker, or words by TF-IDF or TextRank."""

import os
from collections.abc import Iterable
from typing import Literal, get_args

from hancut.analysis.phrases import key_phrases
from hancut.analysis.terms import StopWords, load_stop_words, tag_set
from hancut.errors import HancutError
from hancut.idf import IDF
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.candidates import Candidates, best

Method = Literal["phrases", "words", "tfidf", "textrank"]
METHODS = get_args(Method)
TEXTRANK_WINDOW = 5

# TextRank knows nothing of rarity, so it needs tags to keep these out. Naming what to drop lets
# through the tags of user words and of other tag sets.
_MINOR_TAGS = "a ad c d e f m mq o p q r t u ud ug uj ul uv uz x y"


def keywords(
    segmenter: Decoder,
    text: str,
    top: int | None = 20,
    *,
    method: Method = "phrases",
    idf: IDF | str | os.PathLike[str] = "default",
    stop_words: StopWords = "default",
    tags: Iterable[str] | None = None,
) -> list[tuple[str, float]]:
    """Return the `top` keywords of `text`, or all for None, as (word, weight) with the best first.

    Every `method` but "phrases" gives only the segmenter's own words. `idf` is "default", a file or
    an IDF. `stop_words` and `tags` are as in `terms`.
    """
    if method not in METHODS:
        raise HancutError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    if method == "textrank" and idf != "default":
        raise HancutError("TextRank uses no IDF table: leave it out, or choose another method")
    if top is not None and top < 0:
        raise HancutError(f"top must be 0 or more, or None for all keywords, not {top}")
    wanted = None if tags is None else tag_set(segmenter, tags)
    stop = load_stop_words(stop_words)
    if method == "textrank":
        if wanted is None and segmenter.model.tags:
            wanted = frozenset(segmenter.tag_names).difference(_MINOR_TAGS.split())
        found = Candidates(segmenter, text, stop, wanted, False)
        weights = found.textrank(TEXTRANK_WINDOW)
    else:
        table = idf if isinstance(idf, IDF) else IDF.load(idf)
        if method != "tfidf":
            return key_phrases(segmenter, text, top, table, stop, wanted, method == "phrases")
        found = Candidates(segmenter, text, stop, wanted, False)
        weights = found.tfidf(table.weights, table.unseen)
    words = found.words
    return [(words[i], weights[i]) for i in best(weights, top)]
