"""`jieba.analyse`: keywords, and an analyzer for Whoosh."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from hancut import jieba
from hancut.analysis.keywords import TEXTRANK_WINDOW
from hancut.analysis.terms import load_stop_words
from hancut.files import FilePath
from hancut.idf import IDF
from hancut.jieba import posseg
from hancut.jieba.tokenizer import Tokenizer, strdecode
from hancut.kernels.output.candidates import Candidates, best
from hancut.kernels.output.jieba import pair


class KeywordExtractor:
    """What both methods share. `stop_words` may be changed or replaced at any time."""

    tokenizer: Tokenizer | posseg.POSTokenizer

    @cached_property
    def stop_words(self) -> Collection[str]:
        """At first only English ones, as in jieba."""
        return set(filter(str.isascii, load_stop_words())) | {"all", "can", "it", "not", "one"}

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        """Add the words of a file."""
        self.stop_words = {*self.stop_words, *load_stop_words(stop_words_path)}

    def _candidates(
        self, tokenizer: Tokenizer | posseg.POSTokenizer, sentence: str | bytes, tags: Iterable[str]
    ) -> Candidates:
        # allowPOS=("ns") is a string by mistake, and means one tag.
        wanted = frozenset([tags] if isinstance(tags, str) else tags) if tags else None
        return Candidates(tokenizer.segmenter, strdecode(sentence), self.stop_words, wanted, True)


def _ranked(
    found: Candidates, weights: list[float], top: int | None, with_weight: bool, with_flag: bool
) -> list[Any]:
    words: list[Any] = found.words
    if with_flag and found.tags:
        words = list(map(pair, found.words, found.tags))
    order = best(weights, top or None)
    return [(words[i], weights[i]) for i in order] if with_weight else [words[i] for i in order]


class TFIDF(KeywordExtractor):
    def __init__(self, idf_path: FilePath | None = None) -> None:
        self.tokenizer = jieba.dt
        self.postokenizer = posseg.dt
        if idf_path:
            self.set_idf_path(idf_path)

    @cached_property
    def idf_freq(self) -> dict[str, float]:
        return IDF.load().weights.copy()

    @cached_property
    def median_idf(self) -> float:
        return IDF.load().unseen

    def set_idf_path(self, idf_path: FilePath) -> None:
        table = IDF.load(idf_path)
        self.idf_freq, self.median_idf = table.weights.copy(), table.unseen

    def extract_tags(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = (),
        withFlag: bool = False,
    ) -> list[Any]:
        """The best keywords. With `allowPOS`, `withFlag` makes each a pair."""
        tokenizer = self.postokenizer if allowPOS else self.tokenizer
        found = self._candidates(tokenizer, sentence, allowPOS)
        weights = found.tfidf(self.idf_freq, self.median_idf)
        return _ranked(found, weights, topK, withWeight, withFlag)


class TextRank(KeywordExtractor):
    def __init__(self) -> None:
        self.tokenizer = self.postokenizer = posseg.dt
        self.span = TEXTRANK_WINDOW

    def textrank(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = ("ns", "n", "vn", "v"),
        withFlag: bool = False,
    ) -> list[Any]:
        """The best keywords. With `allowPOS`, `withFlag` makes each a pair."""
        found = self._candidates(self.tokenizer, sentence, allowPOS)
        return _ranked(found, found.textrank(self.span), topK, withWeight, withFlag)

    extract_tags = textrank


default_tfidf = TFIDF()
default_textrank = TextRank()
extract_tags = tfidf = default_tfidf.extract_tags
set_idf_path = default_tfidf.set_idf_path
textrank = default_textrank.textrank


def set_stop_words(stop_words_path: FilePath) -> None:
    default_tfidf.set_stop_words(stop_words_path)
    default_textrank.set_stop_words(stop_words_path)


def __getattr__(name: str) -> Any:
    if name != "ChineseAnalyzer":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hancut.jieba.analyse.analyzer import ChineseAnalyzer

    return ChineseAnalyzer
