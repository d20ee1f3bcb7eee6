"""A tokenizer for SQLite's FTS5, through APSW.

FTS5 gives a token one position, so a word and the words inside it cannot all be tokens of their
own length. Here a position is a unit (a Chinese character, a Latin word, a number), and holds
every word and sub-word that covers it, spelled as far as that unit:

    北    京            大             学
    北…   北京… 北京    北京大… 大…    北京大学 大学

A query offers, at each position, every spelling that could stand there. So a phrase matches
wherever its units follow each other from the start of a word or sub-word to the end of one,
however the query itself would be cut, and a highlight covers exactly those units.
"""

import copy
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hancut.analysis.terms import is_term, load_stop_words
from hancut.errors import HancutError
from hancut.kernels.tokens import Token
from hancut.segmenter import Segmenter
from hancut.tokenizer import normalize

try:
    import apsw
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.sqlite needs APSW: pip install 'hancut[sqlite]'") from error

UNFINISHED = "…"  # No text holds it, since normalizing turns it into three dots.
LONGEST_QUERY = 1000  # characters
_LONGEST_SPELLING = 8  # units; a longer word is spelled by its last ones
_LONGEST_CACHED_WORD = 32
_MOST_CACHED_WORDS = 100_000
_UNINDEXED = ("P", "Z", "Cc", "Cf", "Cs")
_EMOJI_STYLES = dict.fromkeys([0xFE0E, 0xFE0F])

Position = tuple[int, int, *tuple[str, ...]]
"""A unit's start and end in bytes, and its tokens."""
_IndexedWord = tuple[int, list[tuple[int, int, tuple[str, ...]]]]
"""A word's size in bytes, and the positions within it."""


class _Unit(NamedTuple):
    start: int
    end: int
    text: str
    is_run: bool
    """Whether it is a run of letters or of digits, and not one character."""


def register(
    connection: apsw.Connection, segmenter: Segmenter | None = None, *, name: str = "hancut"
) -> None:
    """Let the connection's FTS5 tables use `tokenize = 'hancut'`.

    The segmenter is copied, since FTS5 can delete a row only by cutting it as it did before.
    """
    if not isinstance(connection, apsw.Connection):
        raise TypeError("expected an apsw.Connection: Python's sqlite3 cannot register tokenizers")
    indexer = _Indexer(Segmenter() if segmenter is None else copy.copy(segmenter))

    def positions(utf8: bytes, flags: int, locale: str | None) -> Iterator[Position]:
        text = utf8.decode(errors="surrogateescape")  # SQLite lets a column hold any bytes.
        return _query(text) if flags & apsw.FTS5_TOKENIZE_QUERY else indexer.positions(text)

    def create(connection: apsw.Connection, arguments: list[str]) -> "apsw.Tokenizer":
        if arguments:
            raise HancutError(f"the {name} tokenizer takes no arguments: give register a Segmenter")
        return positions

    connection.register_fts5_tokenizer(name, create)


def match_query(text: str, segmenter: Segmenter | None = None, *, any_word: bool = False) -> str:
    """Turn what a user typed into a MATCH query for all of its words, or for any of them.

    Nothing in `text` acts as query syntax. Stop words are not required unless they stand alone.
    """
    if isinstance(text, str) and len(text) > LONGEST_QUERY:
        raise HancutError(f"a query has at most {LONGEST_QUERY} characters, not {len(text)}")
    words = (Segmenter() if segmenter is None else segmenter).cut(text)
    stop_words = load_stop_words("default")
    stretches = [list(run) for indexed, run in groupby(words, _is_indexed) if indexed]
    needed = [[word for word in stretch if is_term(word, stop_words)] for stretch in stretches]
    joiner = " OR " if any_word else " AND "
    clauses = []
    for stretch, terms in zip(stretches, needed, strict=True):
        if terms or not any(needed):
            # The stretch as typed finds a name that the short query was too bare to cut well.
            choices = [_quote("".join(stretch)), joiner.join(map(_quote, terms))]
            clauses.append(f"({' OR '.join(filter(None, dict.fromkeys(choices)))})")
    return joiner.join(clauses) or '""'


def _is_indexed(word: str) -> bool:
    return bool(_units(word))


def _quote(text: str) -> str:
    """SQLite ends a query at a NUL, and cannot be sent a lone surrogate."""
    text = text.encode(errors="replace").decode().replace("\0", " ")
    return '"' + text.replace('"', '""') + '"'


def _size(text: str) -> int:
    return len(text.encode(errors="surrogateescape"))


def _run_kind(character: str) -> str | None:
    if character.isdecimal():
        return "digits"
    is_wide = unicodedata.east_asian_width(character) == "W"  # Han, kana and Hangul
    return "letters" if character.isalpha() and not is_wide else None


def _units(text: str) -> list[_Unit]:
    spans: list[tuple[int, int, str | None]] = []
    for index, character in enumerate(text):
        category, kind = unicodedata.category(character), _run_kind(character)
        is_mark = category[0] == "M" or "\U0001f3fb" <= character <= "\U0001f3ff"  # skin tones
        if spans and spans[-1][1] == index and (is_mark or (kind and kind == spans[-1][2])):
            spans[-1] = (spans[-1][0], index + 1, spans[-1][2])
        elif not is_mark and not category.startswith(_UNINDEXED):
            spans.append((index, index + 1, kind))
    return [
        _Unit(start, end, normalize(text[start:end]).translate(_EMOJI_STYLES), kind is not None)
        for start, end, kind in spans
    ]


def _spell(units: Sequence[_Unit], first: int, last: int) -> str:
    """A space parts two runs, so that 3.14 is not spelled as 314 is."""
    first = max(first, last + 1 - _LONGEST_SPELLING)
    spelling = units[first].text
    for index in range(first + 1, last + 1):
        spelling += " " * (units[index - 1].is_run and units[index].is_run) + units[index].text
    return spelling


def _query(text: str) -> Iterator[Position]:
    units = _units(text)
    for last, (start, end) in enumerate(_byte_spans(text, units)):
        firsts = range(max(0, last + 1 - _LONGEST_SPELLING), last + 1)
        tokens = [_spell(units, first, last) for first in firsts]
        if last + 1 < len(units):
            tokens += [token + UNFINISHED for token in tokens]
        yield start, end, *tokens


def _byte_spans(text: str, units: Sequence[_Unit]) -> Iterator[tuple[int, int]]:
    done = end = 0
    for unit in units:
        start = end + _size(text[done : unit.start])
        done, end = unit.end, start + _size(text[unit.start : unit.end])
        yield start, end


class _Indexer:
    """Gives the positions of documents, and remembers those of the words that it has met."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._known: dict[str, _IndexedWord] = {}

    def positions(self, text: str) -> Iterator[Position]:
        offset = 0
        tokens = iter(self._segmenter.tokenize(text, search=True))
        for word in self._segmenter.cut(text):
            sub_words = []
            while (token := next(tokens)).text != word:
                sub_words.append(token)
            size, units = self._known.get(word) or self._learn(token, sub_words)
            for start, end, spellings in units:
                yield offset + start, offset + end, *spellings
            offset += size

    def _learn(self, word: Token, sub_words: list[Token]) -> _IndexedWord:
        indexed = _index_word(word, sub_words)
        if len(self._known) >= _MOST_CACHED_WORDS:
            self._known.clear()
        if len(word.text) <= _LONGEST_CACHED_WORD:
            self._known[word.text] = indexed
        return indexed


def _index_word(word: Token, sub_words: list[Token]) -> _IndexedWord:
    units = _units(word.text)
    starts = [word.start + unit.start for unit in units]
    covers = [
        range(bisect_left(starts, token.start), bisect_left(starts, token.end))
        for token in (word, *sub_words)
    ]
    covers += [range(index, index + 1) for index, unit in enumerate(units) if unit.is_run]
    spellings: list[dict[str, None]] = [{} for _ in units]
    for cover in covers:
        for last in cover:
            spellings[last][_spell(units, cover[0], last) + UNFINISHED * (last < cover[-1])] = None
    spans = zip(_byte_spans(word.text, units), spellings, strict=True)
    return _size(word.text), [(start, end, tuple(found)) for (start, end), found in spans]
