"""Gives a segmenter the words of a collection."""

from collections.abc import Mapping

from hancut.analysis.terms import refuse_file_names
from hancut.discovery.ranking import find_words
from hancut.files.raw import RawText, read_raw
from hancut.kernels.decode.decoder import Decoder


def adapt(
    segmenter: Decoder,
    texts: RawText,
    *,
    min_count: int = 2,
    encoding: str | None = None,
    threads: int | None = None,
) -> list[str]:
    """Learn the names and terms of `texts` as user words, and return them, best first."""
    if isinstance(texts, str):
        raise TypeError(
            "adapt takes many texts, not one str: pass [text], or pathlib.Path(name) for a file"
        )
    if isinstance(texts, Mapping) or hasattr(texts, "columns"):
        raise TypeError("adapt would read only the keys or headings of this: pass its texts")
    if isinstance(texts, list | tuple):
        refuse_file_names(texts, "give each file as a pathlib.Path")
    found = find_words(segmenter, read_raw(texts, encoding), min_count, threads)
    for new in found:
        segmenter.add_word(new.word, new.tag)
    return [new.word for new in found]
