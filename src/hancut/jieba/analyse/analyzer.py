"""`ChineseAnalyzer`, for the Whoosh search library, which must be installed."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from hancut import jieba
from hancut.kernels.lexicon.alphabet import is_han

STOP_WORDS = analysis.STOP_WORDS | {"的", "了", "和"}


class ChineseTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """Gives words and sub-words. As in jieba, a word's position is its offset."""

    def __call__(self, text: str, start_char: int = 0, **options: Any) -> Iterator[Any]:
        token = analysis.Token(mode=options.get("mode", ""))
        for word, start, end in jieba.tokenize(text, mode="search"):
            if not word.isspace() and (len(word) > 1 or is_han(word)):
                token.text = token.original = word
                token.pos = token.startchar = start_char + start
                token.endchar = start_char + end
                token.stopped = False
                yield token


def ChineseAnalyzer(
    stoplist: Collection[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int = 50000,
) -> Any:
    """Cuts for search, lowers the case, drops stop words and stems English words."""
    return analysis.CompositeAnalyzer(
        ChineseTokenizer(),
        analysis.LowercaseFilter(),
        analysis.StopFilter(stoplist, minsize),
        analysis.StemFilter(stemfn, cachesize=cachesize),
    )
