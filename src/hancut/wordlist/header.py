"""Recognises the header row of a word list, in English or Chinese."""

import re

from hancut.errors import HancutError
from hancut.files.table import Row, Table, filled, find_heading
from hancut.files.tagnames import is_common_tag
from hancut.problems import Problems
from hancut.wordlist.entries import parse_count

# In the order of preference. The later ones are common words, so they need other headings beside.
_WORD = (
    "words?|terms?|tokens?|(?:stop|user)words?|词语|詞語|词条|詞條|停用[词詞]|自定义词|用户词",
    "[单單新生]?[词詞][汇彙组組]?|关键[词字]|關鍵[詞字]|术语|術語|keywords?|phrases?|entry",
    "name|text|chinese|simplified|名称|名稱|中文",
)
COUNT = (
    "(?:word)?(?:counts?|freq(?:uency)?)|weight|df"
    "|[词詞][频頻]|[频頻][率次数數]|(?:出现|出現)?次[数數]|[权權]重"
)
TAG = "tags?|pos|postag|partofspeech|flag|nature|[词詞][性类類]|标签|標籤|标注|標註"
_TOTAL = "(?:grand)?total|[合总總][计計]"
_INDEX = "id|no|index|rank|序[号號]|编号|編號|排名|"


def is_header(cells: list[str], above: list[Row], value: str = f"{COUNT}|{TAG}") -> bool:
    """Words such as 名称 may be entries too, so a header must be wider than any row above it."""
    names = filled(cells)
    return (
        len(names) > max([1, *(len(filled(title)) for _, title, _ in above)])
        and not any(parse_count(name) is not None or is_common_tag(name) for name in names)
        and find_heading(names, *_WORD, value) is not None
    )


def is_heading_line(line: str) -> bool:
    """Whether this is `word` or `word freq tag`, in a list that has no columns."""
    first, *others = re.findall(r"[^\s,，;|]+", line)[:9] or [""]
    if not others:
        return find_heading([first], _WORD[0]) == 0
    return find_heading([first], *_WORD) == 0 and all(
        find_heading([n], COUNT, TAG) == 0 for n in others
    )


def without_total(table: Table, problems: Problems) -> list[Row]:
    """The rows that are not blank, less a spreadsheet's last row of sums."""
    rows = [row for row in table if filled(row[1])]
    if len(rows) > 2 and find_heading(rows[-1][1][:1], _TOTAL) == 0:
        number, _, text = rows.pop()
        problems.add(number, text.strip(), "seems to be a total; left out. If not, move it up")
    return rows


def word_column(table: Table, problems: Problems, *taken: int | None) -> int:
    """The column that is headed as words, or else the only one left. Titles are reported."""
    for number, cells, text in table.top[:-1]:
        if filled(cells):
            problems.add(number, text.strip(), "stands above the header; left out")
    names = table.headings
    if (named := find_heading(names, *_WORD)) is not None:
        return named
    others = [
        i for i, name in enumerate(names) if i not in taken and find_heading([name], _INDEX) != 0
    ]
    if len(others) != 1:
        raise HancutError(
            f"{table.name}, line {table.top[-1][0]}: which of the columns {names[:9]} has the"
            " words? Head it 'word'"
        )
    return others[0]
