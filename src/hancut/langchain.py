"""A text splitter for LangChain."""

from typing import Any

from hancut.analysis.chunks import chunks
from hancut.segmenter import Segmenter

try:
    from langchain_text_splitters import TextSplitter
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "hancut.langchain needs LangChain: pip install langchain-text-splitters"
    ) from error


class SentenceSplitter(TextSplitter):
    """Splits as `hancut.chunks` does. The other options are those of LangChain's splitters."""

    def __init__(
        self,
        chunk_size: int = 500,
        chunk_overlap: int = 0,
        *,
        segmenter: Segmenter | None = None,
        **options: Any,
    ) -> None:
        super().__init__(chunk_size, chunk_overlap, **options)
        self.segmenter = Segmenter() if segmenter is None else segmenter

    def split_text(self, text: str) -> list[str]:
        pieces = chunks(
            self.segmenter,
            text,
            self._chunk_size,
            overlap=self._chunk_overlap,
            length=self._length_function,
        )
        return list(filter(None, map(str.strip, pieces))) if self._strip_whitespace else pieces
