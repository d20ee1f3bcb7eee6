"""`jieba.analyse`: keywords, and an analyzer for Whoosh."""

from collections.abc import Collection, Iterable
from functools import cached_property
from importlib.util import find_spec
from typing import Any, ClassVar

from hancut import jieba
from hancut.analysis.keywords import TEXTRANK_WINDOW
from hancut.analysis.terms import load_stop_words
from hancut.files import FilePath
from hancut.idf import IDF
from hancut.jieba import posseg
from hancut.jieba.tokenizer import Tokenizer, strdecode
from hancut.kernels.output.candidates import Candidates, best
from hancut.kernels.output.jieba import pair

__all__ = [
    "TFIDF",
    "IDFLoader",
    "KeywordExtractor",
    "TextRank",
    "default_textrank",
    "default_tfidf",
    "extract_tags",
    "set_idf_path",
    "set_stop_words",
    "textrank",
    "tfidf",
]
if find_spec("whoosh"):
    __all__ += ["ChineseAnalyzer"]

DEFAULT_IDF = "default"
_TEXTRANK_TAGS = ("ns", "n", "vn", "v")


class KeywordExtractor:
    """What both methods share. `stop_words` may be changed or replaced at any time."""

    tokenizer: Tokenizer | posseg.POSTokenizer

    STOP_WORDS: ClassVar[set[str]] = {"all", "can", "it", "not", "one"}
    """What each new extractor starts with: only English words, as in jieba."""
    STOP_WORDS.update(filter(str.isascii, load_stop_words()))
    stop_words: Collection[str] = STOP_WORDS  # A pickle of 0.1.0 may have none of its own.

    def __init__(self) -> None:
        self.stop_words = set(self.STOP_WORDS)

    def set_stop_words(self, stop_words_path: FilePath) -> None:
        """Add the words of a file."""
        self.stop_words = {*self.stop_words, *load_stop_words(stop_words_path)}

    def _candidates(
        self, tokenizer: Tokenizer | posseg.POSTokenizer, sentence: str | bytes, tags: Iterable[str]
    ) -> Candidates:
        wanted = _tag_set(tags) or None
        return Candidates(tokenizer.segmenter, strdecode(sentence), self.stop_words, wanted, True)


def _tag_set(tags: Iterable[str] | None) -> frozenset[str]:
    # allowPOS=("ns") is a string by mistake, and means one tag.
    return frozenset([tags] if tags and isinstance(tags, str) else tags or ())


def _ranked(
    found: Candidates, weights: list[float], top: int | None, with_weight: bool, with_flag: bool
) -> list[Any]:
    words: list[Any] = found.words
    if with_flag and found.tags:
        words = list(map(pair, found.words, found.tags))
    order = best(weights, top or None)
    return [(words[i], weights[i]) for i in order] if with_weight else [words[i] for i in order]


class IDFLoader:
    """An IDF table as a dict of its own, and the weight of the words that it lacks."""

    def __init__(self, idf_path: FilePath | None = None) -> None:
        self.path: FilePath = ""
        self.idf_freq: dict[str, float] = {}
        self.median_idf = 0.0
        if idf_path:
            self.set_new_path(idf_path)

    def set_new_path(self, new_idf_path: FilePath) -> None:
        table = IDF.load(new_idf_path)
        self.path, self.idf_freq, self.median_idf = new_idf_path, table.weights.copy(), table.unseen

    def get_idf(self) -> tuple[dict[str, float], float]:
        return self.idf_freq, self.median_idf


class TFIDF(KeywordExtractor):
    def __init__(self, idf_path: FilePath | None = None) -> None:
        super().__init__()
        self.tokenizer = jieba.dt
        self.postokenizer = posseg.dt
        if idf_path:
            self.set_idf_path(idf_path)

    @cached_property
    def idf_loader(self) -> IDFLoader:
        return IDFLoader(DEFAULT_IDF)

    @cached_property
    def idf_freq(self) -> dict[str, float]:
        return self.idf_loader.idf_freq

    @cached_property
    def median_idf(self) -> float:
        return self.idf_loader.median_idf

    def set_idf_path(self, idf_path: FilePath) -> None:
        self.idf_loader = IDFLoader(idf_path)
        self.idf_freq, self.median_idf = self.idf_loader.get_idf()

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
        super().__init__()
        self.tokenizer = self.postokenizer = posseg.dt
        self.pos_filt = frozenset(_TEXTRANK_TAGS)
        """As in jieba, each call sets this to its `allowPOS`, for `pairfilter` to use."""
        self.span = TEXTRANK_WINDOW

    def pairfilter(self, wp: pair) -> bool:
        """Whether a tagged word may be a keyword. For callers: `textrank` filters in its kernel."""
        is_long = len(wp.word.strip()) > 1
        return is_long and wp.flag in self.pos_filt and wp.word.lower() not in self.stop_words

    def textrank(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = _TEXTRANK_TAGS,
        withFlag: bool = False,
    ) -> list[Any]:
        """The best keywords. With `allowPOS`, `withFlag` makes each a pair."""
        self.pos_filt = tags = _tag_set(allowPOS)
        found = self._candidates(self.tokenizer, sentence, tags)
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
