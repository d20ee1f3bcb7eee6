"""Parsers for the formats that hold one sentence a line."""

import re
from collections.abc import Iterable, Iterator
from sys import intern

from hancut.files.tagnames import is_surely_tag
from hancut.problems import Problems
from hancut.sentence import Sentence

NumberedLines = Iterable[tuple[int, str]]

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
MARKED_WORD = re.compile(r"\[\[(?![\s\[])([^\[\]]+)(?<!\s)\]\]")
CORPUSZH_NUMBER = re.compile(r"\s*\d+\t\t")
DELIMITERS = "/|"

_TAG = re.compile(r"[^\W\d_][\w+$-]*|[!-/:-@\[-`{-~]+|-[A-Z]+-")
_LINE_ID = re.compile(r"\s*\d{8}-\d\d-\d{3}-\d{3}(?:/[mM])?(?!\S)")
_COMPOUND = re.compile(
    r"(?<![^\s\[])\[(?!/)([^\[\]]+/[A-Za-z]+\d?)\]/?[A-Za-z]*\d?(?![^\s\]])",
)
_COMPOUND_DEPTH = 3
_CLAUSE = re.compile(f"[{HAN}]{{5}}[，。！？]")
_PINYIN = re.compile(rf"(?<=[{HAN}])\{{[a-z]+\d[a-z\d]*\}}")
_KEYWORD = re.compile(r" \[([^\s\[\]/]+)\](?: |$)")


def split_tag(token: str, separator: str) -> tuple[str, str] | None:
    """The word and tag of a token such as `北京/ns`; None if it lacks either."""
    # The last character belongs to the tag, which may itself be the separator.
    cut = token.rfind(separator, 0, -1)
    if cut > 0 and _TAG.fullmatch(token, cut + 1):
        return token[:cut], token[cut + 1 :]
    return None


def parse_spaced(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`我 爱 北京`"""
    known: dict[str, str] = {}
    for number, line in lines:
        words = _without_line_id(line).split()
        if len(words) == 1 and _CLAUSE.search(line):
            problems.add(number, line, "is not cut into words; kept as unmarked text")
            yield Sentence(words, unmarked=frozenset([0]))
            continue
        # Equal words share one string, which makes a large corpus several times smaller.
        yield Sentence(list(map(known.setdefault, words, words)))


def parse_delimited(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`我/爱/北京`, `我 / 爱 / 北京` or `我|爱|北京`"""
    lines = list(lines)
    delimiter = max(DELIMITERS, key=lambda mark: sum(mark in line for _, line in lines))
    for _, line in lines:
        if f" {delimiter} " in line:
            # Spaces set the delimiters apart, so one within a word, as in 1/2, is the word's own.
            pieces = line.split(f" {delimiter} ")
        else:
            pieces = line.replace(delimiter * 3, " \n ").replace(delimiter, " ").split(" ")
        yield Sentence(" ".join(delimiter if p == "\n" else p for p in pieces).split())


def parse_tagged(lines: NumberedLines, problems: Problems, separator: str) -> Iterator[Sentence]:
    """`我/r 爱/v` or `我_PN 爱_VV`, with or without the markup of People's Daily."""
    word_of = _WordsByToken(separator)
    for number, line in lines:
        tokens = _without_markup(line).split()
        try:
            words = list(map(word_of.__getitem__, tokens))
        except KeyError:
            yield _salvage(tokens, separator, number, problems)
        else:
            yield Sentence(words, list(map(word_of.tags.__getitem__, tokens)))


def parse_corpuszh(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`7<TAB><TAB> 为 [什] 么/r`: numbered search results, with the keyword in brackets."""
    unmarked = ((number, _without_search_marks(line)) for number, line in lines)
    return parse_tagged(unmarked, problems, "/")


def parse_marked(number: int, line: str, problems: Problems) -> Sentence:
    """`我们去[[青禾小馆/nz]]吃饭`: only the words in brackets are annotated."""
    words: list[str] = []
    tags: list[str] = []
    unmarked: set[int] = set()
    for index, piece in enumerate(MARKED_WORD.split(line)):
        is_marked = index % 2
        text, tag = _split_marked(piece) if is_marked else (piece, "")
        if not is_marked and ("[[" in text or "]]" in text):
            problems.add(number, text, "has a stray [[ or ]]; kept as unmarked text")
        parts = text.split()
        if not is_marked:
            unmarked.update(range(len(words), len(words) + len(parts)))
        words += parts
        tags += [tag] * len(parts)
    return Sentence(words, tags if any(tags) else None, frozenset(unmarked))


def _split_marked(text: str) -> tuple[str, str]:
    word, _, tag = text.rpartition("/")
    if word and not tag:
        return word, ""
    is_tag = tag.isascii() and _TAG.fullmatch(tag) and (not word.isascii() or is_surely_tag(tag))
    # A second slash, as in [[km/h/q]], settles that the last part is a tag.
    if word and (is_tag or ("/" in word and "//" not in word and tag.isalpha())):
        return word, tag
    return text, ""


class _WordsByToken(dict[str, str]):
    """Parses each distinct token once. A malformed one raises KeyError."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        self.tags: dict[str, str] = {}

    def __missing__(self, token: str) -> str:
        pair = split_tag(token, self.separator)
        if pair is None:
            raise KeyError(token)
        self[token], self.tags[token] = pair[0], intern(pair[1])
        return pair[0]


def _salvage(tokens: list[str], separator: str, number: int, problems: Problems) -> Sentence:
    words, tags = [], []
    for token in tokens:
        pair = split_tag(token, separator)
        if pair is None:
            if token.startswith(separator) and token.isascii() and token[1:].isalpha():
                problems.add(number, token, "has no word; left out")
                continue
            problems.add(number, token, "has no tag; kept as an untagged word")
            pair = token.removesuffix(separator) or token, ""
        words.append(pair[0])
        tags.append(pair[1])
    return Sentence(words, tags if any(tags) else None)


def _without_line_id(line: str) -> str:
    match = _LINE_ID.match(line)
    return line[match.end() :] if match else line


def _without_markup(line: str) -> str:
    line = _without_line_id(line)
    for _ in range(_COMPOUND_DEPTH):
        if "]" in line:
            line = _COMPOUND.sub(r"\1", line)
    return _PINYIN.sub("", line) if "{" in line else line


def _without_search_marks(line: str) -> str:
    if match := CORPUSZH_NUMBER.match(line):
        line = line[match.end() :]
    # Some keywords are marked twice over.
    return _KEYWORD.sub(r"\1", _KEYWORD.sub(r"\1", line))
