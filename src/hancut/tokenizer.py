"""A picklable tokenizer for scikit-learn's vectorizers, bm25s and others that count words."""

import unicodedata
from collections.abc import Iterable

from hancut.analysis.terms import StopWords, load_stop_words, tag_set
from hancut.kernels.output.indexing import Indexer
from hancut.kernels.output.terms import find_terms
from hancut.segmenter import Segmenter


def normalize(word: str) -> str:
    """One letter case and one width, so that Ｐｙｔｈｏｎ and PYTHON count as python."""
    return unicodedata.normalize("NFKC", word).casefold()


class Tokenizer:
    """Called with a text, returns its `terms`, each in one letter case and width unless told not.

    With `search` it returns `index_terms` instead, for a search index and for its queries.
    The stop words are read at once, so a pickle needs no file of them.
    """

    # 0.1 gave words and sub-words for search. Its pickles still do, as their vocabularies need.
    _searches_by_index_terms = False

    def __init__(
        self,
        segmenter: Segmenter | None = None,
        *,
        stop_words: StopWords = "default",
        search: bool = False,
        tags: Iterable[str] | None = None,
        normalize: bool = True,
    ) -> None:
        if not isinstance(segmenter, Segmenter | None):
            raise TypeError(
                f"expected a Segmenter, not {type(segmenter).__name__}: call Tokenizer() first"
            )
        self.segmenter = Segmenter() if segmenter is None else segmenter
        self.stop_words = load_stop_words(stop_words)
        self.search = search
        self.tags = None if tags is None else tag_set(self.segmenter, tags)
        self.normalize = normalize
        self._searches_by_index_terms = True

    def __call__(self, text: str) -> list[str]:
        if self.search and self._searches_by_index_terms:
            return Indexer(self.segmenter, self.stop_words, self.tags, self.normalize).find(text)
        words = find_terms(self.segmenter, text, self.stop_words, self.search, self.tags)
        return list(map(normalize, words)) if self.normalize else words
