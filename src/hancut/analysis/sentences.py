"""Finds where sentences end. No model is involved."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, overload

from hancut.kernels.tokens import Token

_LINE_ENDS = "\n\r\v\f\x85\u2028\u2029"
_FIRM_STOPS = "。｡！？‼⁇⁈⁉"
_STOPS = _FIRM_STOPS + "!?.．…"
_CLOSERS = r"”’」』）)】\]〕〗〉》｣»"
_ATTACHED = r"~～\u0300-\u036f\u200d\u20d0-\u20ff\ufe00-\ufe0f"

_SIGN = re.compile(f'[{_STOPS}{_LINE_ENDS}:"《（(]')
_TAIL = re.compile(rf"(?:[{_STOPS}{_CLOSERS}{_ATTACHED}]|'(?!\w))*+")
_SPACE = re.compile(r"\s*+")
# A URL or a title, and an aside if it is inside a sentence. The sentence goes on after each.
_SKIPPED = re.compile(
    r"""://(?:[!#-&(-/:-@\[-`{-~]{0,8}+[0-9A-Za-z])*+|《[^》\n]{0,100}》|[（(][^()（）\n]{0,60}[)）]"""
)
_GOES_ON = re.compile(r"[，、；：,;:]|(?<=[”’」』\"])(?:的(?![确確士])|等(?![到了着著待一]))")
_IN_CODE = re.compile(r"(?<=[!-~])[!?]+[\w%#&=/](?<=[!-~])|[!?]=|\?[\w%]{1,40}=")
_NOT_AN_END = re.compile(
    r"""(?: (?<![A-Za-z]) (?: [A-Z] | [A-Za-z]\.[A-Za-z] | Ph\.D | vs | cf | et\ al | approx
                             | Mrs? | Ms | Dr | Prof | St | Mt | Jr | Sr | Fig | Vol | Eq )
          | (?: ^ | [：:；;] ) \s*  # the number of an item
            (?: \d{1,3} (?:\.\d{1,3})* | [一二三四五六七八九十]{1,3} | [a-z] )
        ) \Z""",
    re.VERBOSE,
)
_BEFORE_A_NUMBER = re.compile(r"(?<![A-Za-z])(?:No|pp?|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\Z")
_LOOK_BACK = 16  # characters; more than any abbreviation or item number has


@overload
def sentences(text: str, *, offsets: Literal[False] = False) -> list[str]: ...
@overload
def sentences(text: str, *, offsets: Literal[True]) -> list[Token]: ...
def sentences(text: str, *, offsets: bool = False) -> list[str] | list[Token]:
    """Return the sentences of `text`, each with the whitespace after it. Joined, they are `text`.

    With `offsets` they are tokens, which have a `start` and an `end`.
    """
    return pieces(text, pairwise([0, *sentence_ends(text)]), offsets)


def pieces(text: str, spans: Iterable[tuple[int, int]], offsets: bool) -> list[str] | list[Token]:
    if offsets:
        return [Token(text[start:end], start, end) for start, end in spans]
    return [text[start:end] for start, end in spans]


def sentence_ends(text: str) -> Iterator[int]:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    done, is_quoted = 0, False
    start = at = _after(_SPACE, text, 0)
    while found := _SIGN.search(text, at):
        sign, first, at = found[0], found.start(), found.end()
        if sign in _STOPS:
            at = _after(_TAIL, text, at)
            if is_quoted and text.startswith('"', at):  # The same mark opens and closes.
                at, is_quoted = _after(_TAIL, text, at + 1), False
            if not _ends_sentence(text, start, first, at):
                continue
        elif sign not in _LINE_ENDS:
            is_quoted ^= sign == '"'
            if (first > start or sign == "《") and (skipped := _SKIPPED.match(text, first)):
                at = skipped.end()
            continue
        done = start = _after(_SPACE, text, at)
        if is_quoted and any(character in _LINE_ENDS for character in text[first:done]):
            is_quoted = False
        at = done
        yield done
    if done < len(text):
        yield len(text)


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _ends_sentence(text: str, start: int, first: int, end: int) -> bool:
    """Whether the marks text[first:end] end the sentence that began at `start`."""
    if _GOES_ON.match(text, end):
        return False
    marks = text[first:end]
    if marks[0] in _FIRM_STOPS or any(mark in _FIRM_STOPS for mark in marks):
        return True
    following = _after(_SPACE, text, end)
    upcoming = text[following : following + 1]
    if "!" in marks or "?" in marks:
        is_spoken = marks[-1] not in _STOPS and following > end and upcoming.islower()
        return not is_spoken and not _IN_CODE.match(text, first)
    if first == start or upcoming.islower():
        return False
    if marks[0] == "…" or marks.startswith(".."):  # Alone, an ellipsis is as often a pause.
        return following > end or marks[-1] not in _STOPS
    before = text[max(start, first - _LOOK_BACK) : first]
    if _NOT_AN_END.search(before) or (upcoming.isdigit() and _BEFORE_A_NUMBER.search(before)):
        return False
    if following > end or len(marks) > 1:
        return True
    # With no space after it, a point ends only Chinese that was typed with Western punctuation.
    is_chinese = upcoming >= "\u2018" and not "\uff10" <= upcoming <= "\uff5a"
    return is_chinese and not before[-1].isdigit()
