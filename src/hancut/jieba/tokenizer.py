"""jieba's Tokenizer, as calls to a Segmenter."""

import io
import math
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any, NoReturn, cast

from hancut.errors import HancutError
from hancut.files import FilePath
from hancut.jieba.dictionary import Frequencies, UserTags
from hancut.kernels.decode import subwords
from hancut.kernels.output.jieba import triples, words
from hancut.segmenter import Segmenter

USER_DICT_LINE = re.compile(r"(.+?)( \d+)?( [a-z]+)?$")


def strdecode(sentence: str | bytes) -> str:
    """Bytes are UTF-8 or else GBK, as in jieba, but none is ever dropped."""
    if not isinstance(sentence, bytes | bytearray):
        return sentence
    for encoding in ("utf-8", "gb18030"):
        try:
            return sentence.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise HancutError("these bytes are neither UTF-8 nor GBK: decode them first")


def refuse_paddle() -> NoReturn:
    raise NotImplementedError(
        "hancut has no paddle mode, and its model reads context already: "
        "remove enable_paddle() and use_paddle=True"
    )


class Tokenizer:
    """The default model's coarse words, with a set of user words, which `dictionary` starts."""

    tmp_dir: str | None = None
    cache_file: str | None = None

    def __init__(self, dictionary: FilePath | None = None) -> None:
        self.dictionary: str | None = None
        self.added: dict[str, tuple[int, str | None]] = {}
        """The count and tag of each word given. A count of 0 marks a deleted word."""
        self.FREQ = Frequencies(self)
        self.user_word_tag_tab = UserTags(self)
        if dictionary is not None:
            self.set_dictionary(dictionary)

    @cached_property
    def segmenter(self) -> Segmenter:
        """The native Segmenter that does the work."""
        # Two threads may both get here, and must end up with the same one.
        segmenter: Segmenter = vars(self).setdefault("segmenter", Segmenter(coarse=True))
        return segmenter

    @cached_property
    def total(self) -> int:
        """The sum of FREQ when first read. Callers may adjust it; cutting does not use it."""
        return sum(self.FREQ.values())

    @property
    def initialized(self) -> bool:
        return "segmenter" in vars(self)

    @initialized.setter
    def initialized(self, value: bool) -> None:
        """Accepted: in jieba this only decides when the cache is read."""

    def initialize(self, dictionary: FilePath | None = None) -> None:
        """Load the model now instead of at the first use."""
        if dictionary and str(Path(dictionary).absolute()) != self.dictionary:
            self.set_dictionary(dictionary)
        self.segmenter.cut("")

    def check_initialized(self) -> None:
        self.initialize()

    def lcut(
        self,
        sentence: str | bytes,
        cut_all: bool = False,
        HMM: bool = True,
        use_paddle: bool = False,
    ) -> list[str]:
        """The words of `sentence`. `cut_all` gives every known word, `HMM=False` no unknown one."""
        text = sentence if type(sentence) is str else strdecode(sentence)
        if use_paddle:
            refuse_paddle()
        if cut_all:
            return subwords.cut_all(self.segmenter, text, self.dictionary is None)
        if HMM:
            return self.segmenter.cut(text)
        return words(self.segmenter, text, False, True, self.dictionary is None)

    def cut(
        self,
        sentence: str | bytes,
        cut_all: bool = False,
        HMM: bool = True,
        use_paddle: bool = False,
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all, HMM, use_paddle)

    def lcut_for_search(self, sentence: str | bytes, HMM: bool = True) -> list[str]:
        """The words of `sentence`, each after the known words inside it."""
        return words(self.segmenter, strdecode(sentence), True, not HMM, self.dictionary is None)

    def cut_for_search(self, sentence: str | bytes, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence, HMM)

    def tokenize(
        self, unicode_sentence: str, mode: str = "default", HMM: bool = True
    ) -> Iterator[tuple[str, int, int]]:
        """Yield (word, start, end). Any mode but "default" means "search"."""
        if isinstance(unicode_sentence, bytes):
            raise HancutError("tokenize takes a str, since its offsets count characters")
        search, lexicon = mode != "default", self.dictionary is None
        yield from triples(self.segmenter, unicode_sentence, search, not HMM, lexicon)

    def add_word(
        self, word: str | bytes, freq: float | str | None = None, tag: str | None = None
    ) -> None:
        """Prefer `word`, or with a `freq` of 0 never give it. Other frequencies are all alike."""
        word = strdecode(word)
        count = 1 if freq is None else _count(word, freq)
        if word.splitlines() != [word]:  # a blank or unstripped line, which jieba never matches
            return
        tag = tag or self.added.get(word, (0, None))[1]
        if count:
            self.segmenter.add_word(word, tag)
        else:
            self.segmenter.split_word(word)
        self.added[word] = count, tag

    def del_word(self, word: str | bytes) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: str | bytes | Iterable[str | bytes], tune: bool = False) -> int:
        """The frequency that joins a string, or splits a tuple of them. `tune` applies it."""
        parts = list(map(strdecode, [segment] if isinstance(segment, str | bytes) else segment))
        word = "".join(parts)
        count = max(self.added.get(word, (1, None))[0], 1) if len(parts) == 1 else 0
        if tune:
            self.add_word(word, count)
            if word and not count:
                self.segmenter.split_word(*parts)
        return count

    def get_FREQ(self, k: str, d: int | None = None) -> int | None:
        return self.FREQ.get(k, d)

    def load_userdict(self, f: FilePath | IO[Any] | Iterable[str | bytes]) -> None:
        """Add a file's words, or its lines: in jieba's format or any of `load_user_words`."""
        for entry in _read_entries(_as_file(f)):
            self.add_word(*entry)

    def set_dictionary(self, dictionary_path: FilePath) -> None:
        """Start again, with the file's words as the user words and as the only known ones."""
        fresh = Tokenizer()
        for word, count, tag in _read_entries(dictionary_path):
            # A dictionary lists every character, and preferring those would break up new words.
            if len(word) == 1:
                fresh.added[word] = 1 if count is None else int(count), None
            elif count != 0:
                fresh.add_word(word, count, tag)
        self.segmenter, self.added = fresh.segmenter, fresh.added
        self.dictionary = str(Path(dictionary_path).absolute())
        vars(self).pop("total", None)

    def get_dict_file(self) -> IO[bytes]:
        """The dictionary, or else the model's lexicon as `word 1 tag` lines."""
        if self.dictionary is not None:
            return Path(self.dictionary).open("rb")
        tagged = (self.segmenter.tag_words([word])[0] for word in self.FREQ.lexicon_words())
        return io.BytesIO("".join(f"{word} 1 {tag}\n" for word, tag in tagged).encode())

    def get_DAG(self, *arguments: object) -> NoReturn:
        raise NotImplementedError(
            "hancut cuts without a graph of word frequencies, so it has no get_DAG or calc: "
            "cut(sentence, cut_all=True) lists the known words"
        )

    calc = get_DAG

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"


def _as_file(source: Any) -> FilePath | IO[Any]:
    if isinstance(source, str | os.PathLike):
        Path(source).stat()  # Programs catch the FileNotFoundError that jieba raises.
    elif isinstance(source, Iterable) and not hasattr(source, "read"):
        return io.StringIO("\n".join(strdecode(line).rstrip("\r\n") for line in source))
    return cast("FilePath | IO[Any]", source)


def _count(word: str, freq: float | str) -> int:
    """Rounded up, since only a true 0 may delete a word."""
    with suppress(ValueError, OverflowError):
        if float(freq) >= 0:
            return math.ceil(float(freq))
    raise HancutError(f"the frequency of {word!r} must be a number from 0 up or None, not {freq!r}")


def _read_entries(source: FilePath | IO[Any]) -> Iterable[tuple[str, int | str | None, str | None]]:
    from hancut import jieba
    from hancut.files.text import read_records, source_name
    from hancut.wordlist import read_word_list

    if jieba.re_userdict is USER_DICT_LINE:
        entries = read_word_list(source, trust_fields=True)
        return zip(entries.words, entries.counts, entries.tags, strict=True)
    found = []
    for number, line in enumerate(map(str.strip, read_records(source)), 1):
        if match := jieba.re_userdict.match(line):
            # Each group starts with its separator, which is whatever the caller chose.
            word, count, tag = match.groups()
            count, tag = (field and re.sub(r"^\W+", "", field) for field in (count, tag))
            found.append((word, count or None, tag))
        elif line:
            raise HancutError(f"{source_name(source)}, line {number} does not match re_userdict")
    return found
