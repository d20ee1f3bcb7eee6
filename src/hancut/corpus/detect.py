"""Recognises a corpus's format from its lines."""

import re
from collections.abc import Callable, Sequence

from hancut.corpus.columns import CONLLU_COLUMNS, STATE, TOKEN_ID, numbered_fields, state_row
from hancut.corpus.inline import CORPUSZH_NUMBER, DELIMITERS, HAN, MARKED_WORD, split_tag
from hancut.files.tagnames import is_common_tag

_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 1000
# Chinese words average under two characters; clauses average about ten.
_LONGEST_MEAN_WORD = 4.5
_HAN_RUN = re.compile(f"[{HAN}]+")
_LATIN_TAG = re.compile(r"[A-Za-z][A-Za-z\d+-]*")
_ENTITY_LABEL = re.compile(r"O|[BI]-\w+", re.IGNORECASE)


def detect_format(lines: Sequence[str]) -> str | None:
    """The name of the format; None for text that nobody has cut into words."""
    filled = [line for line in lines if line and not line.isspace()]
    uncommented = [line for line in filled if not line.startswith("#")] or filled
    step = len(uncommented) // _SAMPLE_LINES + 1
    sample = [line[:_SAMPLE_WIDTH] for line in uncommented[::step]]
    for name, fits in _BY_LINE_SHAPE.items():
        if _most(sample, fits):
            return name
    if _is_inline_bmes(sample):
        return "char/state"
    if any("[[" in line and MARKED_WORD.search(line) for line in filled):
        return "partial"
    if _is_vertical(sample, has_gaps=len(filled) < len(lines)):
        return "vertical"
    return detect_inline_format(sample)


def detect_inline_format(lines: Sequence[str]) -> str | None:
    """Choose among the formats that hold one wholly annotated sentence a line."""
    sentences = [line.split() for line in lines]
    # km/h, snake_case and URLs look tagged, so Chinese words alone decide if there are any.
    chinese = [[token for token in tokens if _HAN_RUN.search(token)] for tokens in sentences]
    for separator in "/_":
        if _is_tagged(chinese if any(chinese) else sentences, separator):
            return f"word{separator}tag"
    if any(_is_delimited(sentences, delimiter) for delimiter in DELIMITERS):
        return "delimited"
    runs = [len(run) for line in lines for run in _HAN_RUN.findall(line)]
    return None if sum(runs) > _LONGEST_MEAN_WORD * len(runs) else "spaced"


def _most(lines: Sequence[str], fits: Callable[[str], object]) -> bool:
    return 2 * sum(1 for line in lines if fits(line)) > len(lines)


def _is_conllu(line: str) -> bool:
    fields = numbered_fields(line)
    if len(fields) < 2 or not TOKEN_ID.fullmatch(fields[0]):
        return False
    # A numbered sentence with tabs between its words has neither empty columns nor a head.
    return len(fields) == CONLLU_COLUMNS and ("_" in fields[2:] or fields[6].isdecimal())


def _is_iob2(line: str) -> bool:
    fields = numbered_fields(line)
    return len(fields) > 2 and fields[0].isdecimal() and bool(_ENTITY_LABEL.fullmatch(fields[2]))


def _is_bmes(line: str) -> bool:
    row = state_row(line)
    return (
        row is not None and len(row[0]) == 1 and "".join(line.replace(row[0], "").split()).isascii()
    )


_BY_LINE_SHAPE: dict[str, Callable[[str], object]] = {
    "jsonl": re.compile(r'\s*\{\s*"\w+"\s*:').match,
    "list": re.compile(r"""\s*\[[\s\[({]*(["']).+?\1\s*[,:\]]""").match,
    "corpuszh": CORPUSZH_NUMBER.match,
    "conllu": _is_conllu,
    "iob2": _is_iob2,
    "bmes": _is_bmes,
}


def _is_inline_bmes(lines: Sequence[str]) -> bool:
    # b, e, m and s are tags of People's Daily too, but there B is not followed by E.
    text = " ".join(lines)
    fits = _most(text.split(), lambda token: token[1:2] == "/" and STATE.fullmatch(token, 2))
    return fits and bool(re.search(r"/[BM]\S*\s+\S/[EI]", text, re.IGNORECASE))


def _is_vertical(lines: Sequence[str], has_gaps: bool) -> bool:
    rows = [line.split() for line in lines]
    if len(rows) < 3 or not any(map(_HAN_RUN.search, lines)):
        return False
    if all(len(row) == 1 for row in rows):
        return has_gaps and detect_inline_format(lines) == "spaced"
    tagged = sum(len(row) == 2 and bool(_LATIN_TAG.fullmatch(row[1])) for row in rows)
    return 3 * tagged > 2 * len(rows) and any(is_common_tag(row[-1]) for row in rows)


def _is_tagged(sentences: list[list[str]], separator: str) -> bool:
    def has_tag(token: str, latin: bool) -> bool:
        pair = split_tag(token, separator)
        return pair is not None and (not latin or bool(_LATIN_TAG.fullmatch(pair[1])))

    tokens = [token for sentence in sentences for token in sentence]
    if 2 * sum(has_tag(token, latin=True) for token in tokens) > len(tokens):
        return True
    # One wholly tagged sentence is enough, and its tags may be Chinese: 我/代词 爱/动词 你/代词.
    return any(len(s) > 2 and all(has_tag(token, latin=False) for token in s) for s in sentences)


def _is_delimited(sentences: list[list[str]], delimiter: str) -> bool:
    text = " ".join(map(" ".join, sentences))
    after_han = len(re.findall(f"[{HAN}] ?{re.escape(delimiter)}", text))
    before_next_word = len(re.findall(f"[{HAN}] [^{delimiter}]", text)) - len(sentences) + 1
    return after_han > 1 and after_han > 2 * before_next_word and 2 * after_han > len(sentences)
