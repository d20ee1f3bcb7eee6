"""Cuts and tags many texts in one call, on all cores."""

from collections.abc import Iterable

from hancut.analysis.entities import measures
from hancut.analysis.indexing import indexer_factory
from hancut.analysis.terms import StopWords
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.batch import analyse_batch, in_pieces, index_batch
from hancut.kernels.output.entities import Entity, find_entities


def cut_batch(
    segmenter: Decoder, texts: Iterable[str], threads: int | None = None
) -> list[list[str]]:
    """Return `cut` of each text, in order, using at most `threads` cores (by default, all)."""
    return analyse_batch(segmenter, texts, False, threads)


def tag_batch(
    segmenter: Decoder, texts: Iterable[str], threads: int | None = None
) -> list[list[tuple[str, str]]]:
    """Return `tag` of each text, in order, using at most `threads` cores (by default, all)."""
    return analyse_batch(segmenter, texts, True, threads)


def index_terms_batch(
    segmenter: Decoder,
    texts: Iterable[str],
    threads: int | None = None,
    *,
    stop_words: StopWords = "default",
    tags: Iterable[str] | None = None,
) -> list[list[str]]:
    """Return `index_terms` of each text, in order, using at most `threads` cores."""
    return index_batch(indexer_factory(segmenter, stop_words, tags), texts, threads)


def entities_batch(
    segmenter: Decoder, texts: Iterable[str], threads: int | None = None
) -> list[list[Entity]]:
    """Return `entities` of each text, in order, using at most `threads` cores."""
    rule = measures()
    return in_pieces(lambda piece: find_entities(segmenter, piece, rule), texts, threads)
