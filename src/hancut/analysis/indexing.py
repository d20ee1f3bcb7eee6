"""The terms for a search index, and for its queries."""

from collections.abc import Callable, Iterable
from functools import partial

from hancut.analysis.terms import StopWords, load_stop_words, tag_set
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.indexing import Indexer


def index_terms(
    segmenter: Decoder,
    text: str,
    *,
    stop_words: StopWords = "default",
    tags: Iterable[str] | None = None,
) -> list[str]:
    """Return the characters, pairs and Latin words of `text`, in one script, width and case.

    Each word of the text repeats one of them. `stop_words` and `tags` are as in `terms`.
    """
    wanted = None if tags is None else tag_set(segmenter, tags)
    return Indexer(segmenter, load_stop_words(stop_words), wanted).find(text)


def indexer_factory(
    segmenter: Decoder, stop_words: StopWords, tags: Iterable[str] | None
) -> Callable[[], Indexer]:
    """Reads the options once, for work in which each thread needs an Indexer of its own."""
    wanted = None if tags is None else tag_set(segmenter, tags)
    return partial(Indexer, segmenter, load_stop_words(stop_words), wanted)
