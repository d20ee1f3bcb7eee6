"""Gives a segmenter the words of a collection."""

from hancut.discovery.ranking import discover
from hancut.files.raw import RawText
from hancut.kernels.decode.decoder import Decoder


def adapt(
    segmenter: Decoder, texts: RawText, *, min_count: int = 2, encoding: str | None = None
) -> list[str]:
    """Learn the names and terms of `texts` as user words, and return them, best first."""
    if isinstance(texts, str):
        raise TypeError(
            "adapt takes many texts, not one str: pass [text], or pathlib.Path(name) for a file"
        )
    found = discover(segmenter, texts, min_count=min_count, encoding=encoding)
    for new in found:
        segmenter.add_word(new.word)
    return [new.word for new in found]
