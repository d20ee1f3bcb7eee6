"""The dicts of jieba's Tokenizer, as live views: changing one changes how text is cut."""

from collections.abc import Iterator, MutableMapping
from typing import Protocol

from hancut.segmenter import Segmenter

# In a folded word these stand for any digit, letter, rare character and rare sign.
_is_literal = frozenset("0A〓\ufffd").isdisjoint


class Words(Protocol):
    """What the views need of a Tokenizer."""

    dictionary: str | None
    added: dict[str, tuple[int, str | None]]

    @property
    def segmenter(self) -> Segmenter: ...

    def add_word(self, word: str, freq: int | None = None, tag: str | None = None) -> None: ...

    def del_word(self, word: str) -> None: ...


class Frequencies(MutableMapping[str, int]):
    """`FREQ`: user words with their counts, and the model's words, which have none, with 1."""

    def __init__(self, tokenizer: Words) -> None:
        self._tokenizer = tokenizer

    def lexicon_words(self) -> list[str]:
        if self._tokenizer.dictionary is not None:
            return []
        return sorted(filter(_is_literal, self._tokenizer.segmenter.model.vocabulary()))

    def _in_lexicon(self, word: object) -> bool:
        if self._tokenizer.dictionary is not None or not isinstance(word, str):
            return False
        model = self._tokenizer.segmenter.model
        folded = model.fold(word)
        return _is_literal(folded) and folded in model.vocabulary()

    def __getitem__(self, word: str) -> int:
        if word in self._tokenizer.added:
            return self._tokenizer.added[word][0]
        if self._in_lexicon(word):
            return 1
        raise KeyError(word)

    def __setitem__(self, word: str, count: int) -> None:
        self._tokenizer.add_word(word, count)

    def __delitem__(self, word: str) -> None:
        if self._in_lexicon(word):  # The model cannot forget it, so it stays with a count of 0.
            self._tokenizer.del_word(word)
        else:
            del self._tokenizer.added[word]
            self._tokenizer.segmenter.remove_word(word)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(self.lexicon_words()) | self._tokenizer.added)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return self._tokenizer.dictionary is None or bool(self._tokenizer.added)

    def clear(self) -> None:
        raise NotImplementedError("the model's words cannot be cleared: use set_dictionary")

    def copy(self) -> dict[str, int]:
        return dict(self)


class UserTags(MutableMapping[str, str]):
    """`user_word_tag_tab`. Giving a word a tag also makes it a user word."""

    def __init__(self, tokenizer: Words) -> None:
        self._tokenizer = tokenizer

    def __getitem__(self, word: str) -> str:
        tag = self._tokenizer.added[word][1]
        if tag is None:
            raise KeyError(word)
        return tag

    def __setitem__(self, word: str, tag: str) -> None:
        self._tokenizer.add_word(word, self._tokenizer.added.get(word, (1, None))[0], tag)

    def __delitem__(self, word: str) -> None:
        if word not in self:
            raise KeyError(word)
        count, _ = self._tokenizer.added.pop(word)
        self._tokenizer.add_word(word, count)

    def __iter__(self) -> Iterator[str]:
        return iter([word for word, (_, tag) in self._tokenizer.added.items() if tag is not None])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class WordTags(UserTags):
    """`word_tag_tab`: each word of FREQ with its given tag, or else the one it has on its own."""

    def __init__(self, tokenizer: Words) -> None:
        super().__init__(tokenizer)
        self._known = Frequencies(tokenizer)

    def __getitem__(self, word: str) -> str:
        if word not in self._known:
            raise KeyError(word)
        _, tag = self._tokenizer.added.get(word, (1, None))
        return tag or self._tokenizer.segmenter.tag_words([word])[0][1]

    def __delitem__(self, word: str) -> None:
        del self._known[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def clear(self) -> None:
        self._known.clear()

    def copy(self) -> dict[str, str]:
        return dict(self)
