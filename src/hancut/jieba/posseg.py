"""`jieba.posseg`: words with their tags."""

from collections.abc import Iterator
from typing import Any

from hancut import jieba
from hancut.files import FilePath
from hancut.jieba.dictionary import WordTags
from hancut.jieba.tokenizer import Tokenizer, refuse_paddle, strdecode
from hancut.kernels.output.jieba import pair, pairs

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]


class POSTokenizer:
    """Tags the words that `tokenizer` cuts, and passes dictionary calls on to it."""

    def __init__(self, tokenizer: Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or Tokenizer()

    @property
    def word_tag_tab(self) -> WordTags:
        return WordTags(self.tokenizer)

    def makesure_userdict_loaded(self) -> None:
        """Accepted, though `word_tag_tab` always has the user's tags."""

    def lcut(self, sentence: str | bytes, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
        text = sentence if type(sentence) is str else strdecode(sentence)
        if use_paddle:
            refuse_paddle()
        if HMM:
            return pairs(self.tokenizer.segmenter, text)
        words = self.tokenizer.lcut(text, HMM=False)
        return [pair(*tagged) for tagged in self.tokenizer.segmenter.tag_words(words)]

    def cut(
        self, sentence: str | bytes, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[pair]:
        yield from self.lcut(sentence, HMM, use_paddle)

    def initialize(self, dictionary: FilePath | None = None) -> None:
        self.tokenizer.initialize(dictionary)
        self.lcut("")

    def __getattr__(self, name: str) -> Any:
        if name in ("cut_for_search", "lcut_for_search", "tokenize"):
            raise NotImplementedError(f"{name} gives no tags: use hancut.tokenize(text, tags=True)")
        # Unpickling asks for attributes before there is a tokenizer.
        if name == "tokenizer" or name.startswith("__"):
            raise AttributeError(name)
        return getattr(self.tokenizer, name)

    def __repr__(self) -> str:
        return f"<POSTokenizer tokenizer={self.tokenizer!r}>"


dt = POSTokenizer(jieba.dt)
cut = dt.cut
initialize = dt.initialize
lcut = dt.lcut
