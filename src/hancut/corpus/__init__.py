"""Reads, writes and splits segmented corpora."""

from hancut.corpus.read import FORMATS, Corpus, read_corpus
from hancut.corpus.split import split_corpus
from hancut.corpus.write import OUTPUT_FORMATS, format_corpus, write_corpus

__all__ = [
    "FORMATS",
    "OUTPUT_FORMATS",
    "Corpus",
    "format_corpus",
    "read_corpus",
    "split_corpus",
    "write_corpus",
]
