"""Recognises the header row of a word list, in English or Chinese."""

import re
from typing import NamedTuple

from hancut.files.tagnames import is_common_tag
from hancut.wordlist.entries import parse_count
from hancut.wordlist.rows import first_rows

_BARE_WORD_HEADINGS = (
    "words?|terms?|tokens?|(?:stop|user)words?|词语|詞語|词条|詞條|停用[词詞]|自定义词|用户词"
)
# In the order of preference. The later ones are common words, so they need other headings beside.
_WORD_HEADINGS = (
    re.compile(_BARE_WORD_HEADINGS),
    re.compile(
        "[单單新生]?[词詞][汇彙组組]?|关键[词字]|關鍵[詞字]|术语|術語|keywords?|phrases?|entry"
    ),
    re.compile("name|text|chinese|simplified|名称|名稱|中文"),
)
_COUNT_HEADING = re.compile(
    "(?:word)?(?:counts?|freq(?:uency)?)|weight|df|[词詞][频頻]|[频頻][率次数數]|(?:出现|出現)?次[数數]|[权權]重"
)
_TAG_HEADING = re.compile(
    "tags?|pos|postag|partofspeech|flag|nature|[词詞][性类類]|标签|標籤|标注|標註"
)
_INDEX_HEADINGS = ("id", "no", "index", "rank", "序号", "序號", "编号", "編號", "排名")
_HEADING_NOISE = re.compile(r"[(（].*[)）]|[\W_]")


class Header(NamedTuple):
    """The line on which a header row ends, and the columns that it names."""

    line: int
    word: int
    count_: int | None
    tag: int | None


def is_heading_line(cells: list[str]) -> bool:
    """Whether these are headings beyond doubt, in a list that has no delimiter."""
    first, *others = map(_heading, cells)
    if not others:
        return bool(_WORD_HEADINGS[0].fullmatch(first))
    # "word count" is a term of its own, but hardly the first in a list.
    return any(heading.fullmatch(first) for heading in _WORD_HEADINGS) and all(
        _COUNT_HEADING.fullmatch(name) or _TAG_HEADING.fullmatch(name) for name in others
    )


def find_header(lines: list[str], delimiter: str) -> Header | None:
    """The header among the first rows. Whatever stands above it is a title."""
    widest_above = 0
    for number, row in first_rows(lines, delimiter):
        cells = [cell for cell in map(str.strip, row) if cell]
        # Words such as 名称 may be entries too, so alone they head only what looks like a table.
        starts_table = len(cells) > widest_above or not lines[number - 2].strip(f" {delimiter}")
        widest_above = max(widest_above, len(cells))
        if len(row) < 2 or any(parse_count(c) is not None or is_common_tag(c) for c in cells):
            continue
        names = list(map(_heading, row))
        count, tag = _column(names, _COUNT_HEADING), _column(names, _TAG_HEADING)
        named = [_column(names, heading) for heading in _WORD_HEADINGS]
        word = next((column for column in named if column is not None), None)
        if word is None and (count, tag) != (None, None) and starts_table:
            others = (i for i, name in enumerate(names) if name not in _INDEX_HEADINGS)
            word = next((i for i in others if i not in (count, tag)), len(row))
        if word is not None and (starts_table or (count, tag) != (None, None)):
            return Header(number, word, count, tag)
    return None


def _heading(cell: str) -> str:
    return _HEADING_NOISE.sub("", cell[:100]).lower()


def _column(names: list[str], heading: re.Pattern[str]) -> int | None:
    return next((index for index, name in enumerate(names) if heading.fullmatch(name)), None)
