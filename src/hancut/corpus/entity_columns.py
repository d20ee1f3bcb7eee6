"""Entities given as a mark, such as B-PER or O, beside each character or word."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from hancut.errors import HancutError
from hancut.problems import Problems, excerpt
from hancut.sentence import Named

_MARK = re.compile(r"O|([BIMELSU])(?:[-_](\S+))?", re.IGNORECASE)
# BMES and BILOU, in the letters of BIOES.
_BIOES = str.maketrans("MLU", "IES")
_COMMENT = re.compile(r"#\s*\w[\w .]*=|-DOCSTART-")
_SAMPLE_ROWS = 1000


class Layout(NamedTuple):
    """What a file's columns hold."""

    width: int
    token: int
    mark: int
    is_numbered: bool
    has_positions: bool
    """Each character is followed by its place in its word, as in Weibo NER: 北0, 京1."""


class Row(NamedTuple):
    line: int
    token: str
    place: str
    """B, I, O, E or S."""
    label: str


def find_layout(lines: Sequence[str]) -> Layout | None:
    """None unless a column is mostly marks. Of several, the last with labels is read."""
    filled = (
        _unquoted(line.split()) for line in lines if line.strip() and not line.startswith("#")
    )
    rows = list(islice(filled, _SAMPLE_ROWS))
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))

    def mostly(pattern: str | re.Pattern[str], column: Sequence[str]) -> bool:
        return 2 * sum(bool(re.fullmatch(pattern, cell)) for cell in column) > len(rows)

    marks = [index for index, column in enumerate(columns) if mostly(_MARK, column)]
    if width < 2 or not marks:
        return None
    labelled = [index for index in marks if any(len(cell) > 1 for cell in columns[index])]
    mark = (labelled or marks)[-1]
    is_numbered = mark > 1 and mostly(r"\d+", columns[0])
    token = 1 if is_numbered or mark == 0 else 0
    tokens = columns[token]
    has_positions = not mostly(r"\d+", tokens) and all(re.fullmatch(r".\d+", t) for t in tokens)
    return Layout(width, token, mark, is_numbered, has_positions)


def read_rows(lines: Sequence[str], layout: Layout, name: str) -> list[list[Row]]:
    """The rows of each sentence."""
    sentences: list[list[Row]] = [[]]
    for number, line in enumerate(lines, 1):
        if not line.strip():
            sentences.append([])
        elif _COMMENT.match(line):
            continue
        elif row := parse_row(number, line, layout):
            if layout.is_numbered and line.split()[0] == "1":
                sentences.append([])
            sentences[-1].append(row)
        elif not line.startswith("#"):
            raise HancutError(
                f"{name}, line {number}: {excerpt(line)} is not a character or word with a mark"
                " such as B-PER, I-PER or O"
            )
    return list(filter(None, sentences))


def join_rows(sentences: list[list[Row]], problems: Problems) -> Iterator[Named]:
    # In plain BIO no entity is ever closed by a mark.
    marks_ends = any(row.place in "ES" for rows in sentences for row in rows)
    for rows in sentences:
        pieces: list[str] = []
        entities: list[tuple[int, int, str]] = []
        end = 0
        for before, row, after in zip([None, *rows], rows, [*rows[1:], None], strict=False):
            gap = " " if before and _are_latin_words(before.token, row.token) else ""
            pieces.append(gap + row.token)
            end += len(pieces[-1])
            if _continues(before, row):
                entities[-1] = entities[-1][0], end, row.label
            elif row.label:
                entities.append((end - len(row.token), end, row.label))
                if row.place in "IE":
                    problems.add(row.line, row.token, f"continues no {row.label}; starts a new one")
            if marks_ends and row.place in "BI" and not _continues(row, after):
                problems.add(row.line, row.token, f"leaves its {row.label} open; ends it")
        yield Named("".join(pieces), entities)


def parse_row(number: int, line: str, layout: Layout) -> Row | None:
    """None if the line, which is not blank, has no token and mark where the layout has them."""
    fields = line.rstrip().split("\t")
    if len(fields) != layout.width:
        fields = line.split()
    if len(fields) == layout.width - 1 and line[0].isspace():
        fields.insert(0, line[0])  # the character itself is a space
    fields = _unquoted(fields)
    if len(fields) <= max(layout.token, layout.mark):
        return None
    if not (mark := _MARK.fullmatch(fields[layout.mark].strip())):
        return None
    token = fields[layout.token].strip() or fields[layout.token][:1] or " "
    place = (mark[1] or "O").upper().translate(_BIOES)
    return Row(number, token[0] if layout.has_positions else token, place, mark[2] or "")


def _unquoted(fields: list[str]) -> list[str]:
    """A spreadsheet puts some cells in quotes. Elsewhere a lone quote is a token."""
    return [
        field[1:-1].replace('""', '"') if len(field) > 2 and field[0] == field[-1] == '"' else field
        for field in fields
    ]


def _continues(row: Row | None, after: Row | None) -> bool:
    if row is None or after is None:
        return False
    return row.place in "BI" and after.place in "IE" and row.label == after.label


def _are_latin_words(left: str, right: str) -> bool:
    """Whether a space must have stood between them. Two lone letters are parts of one word."""
    edges = left[-1] + right[0]
    return edges.isascii() and (edges.isalpha() or edges.isdigit()) and len(left + right) > 2
