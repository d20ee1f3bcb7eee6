"""Parsers for the formats that hold one word or character a line, and a blank after a sentence."""

import re
from collections.abc import Iterator
from itertools import groupby

from hancut.corpus.inline import NumberedLines
from hancut.corpus.words import sentence_from_pairs
from hancut.problems import Problems
from hancut.sentence import Sentence

STATE = re.compile(r"([BMIESO])(?:[-+_](\S+))?", re.IGNORECASE)
TOKEN_ID = re.compile(r"\d+(?:[-.]\d+)?")
CONLLU_COLUMNS = 10

_FORM, _UPOS, _XPOS = 1, 3, 4


def numbered_fields(line: str) -> list[str]:
    """The columns of a CoNLL line, also when an editor has turned its tabs into spaces."""
    return [field.strip() for field in line.strip().split("\t")] if "\t" in line else line.split()


def state_row(line: str) -> tuple[str, str, str] | None:
    """The character, state and tag on a line. Other columns, such as features, are ignored."""
    fields = line.split()
    if len(fields) < 2:
        return None
    for character, label in ((0, -1), (0, 1), (1, 0)):
        if match := STATE.fullmatch(fields[label]):
            return fields[character], match[1].upper().replace("I", "M"), match[2] or ""
    return None


def parse_conllu(lines: NumberedLines, problems: Problems, upos: bool) -> Iterator[Sentence]:
    """Universal Dependencies. The tag is XPOS unless `upos` is set or the sentence has none."""
    for rows in _numbered_rows(lines, problems, columns=_XPOS + 1):
        column = _UPOS if upos or all(row[_XPOS] == "_" for row in rows) else _XPOS
        yield sentence_from_pairs([(row[_FORM], row[column].strip("_")) for row in rows])


def parse_iob2(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """Universal NER. Its entity labels are not word tags, so only the words are read."""
    for rows in _numbered_rows(lines, problems, columns=_FORM + 1):
        yield sentence_from_pairs([(row[_FORM], "") for row in rows])


def parse_vertical(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`北京 ns`, or just `北京`, on each line."""
    for paragraph in _paragraphs(lines):
        rows = [line.split() for _, line in paragraph]
        for (number, line), row in zip(paragraph, rows, strict=True):
            if len(row) > 2:
                problems.add(number, line, "is more than a word and a tag; the rest is left out")
        yield sentence_from_pairs([(row[0], row[1] if row[1:] else "") for row in rows])


def parse_bmes(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`北 B` or `北 B-ns` on each line. I stands for M, and O for a character nobody has cut."""
    sentences = [list(_characters(paragraph, problems)) for paragraph in _paragraphs(lines)]
    # In the two-state scheme, B and I, no word is ever closed by an E.
    marks_ends = any(state in "ES" for rows in sentences for _, _, state, _ in rows)
    for rows in sentences:
        words: list[list[str]] = []
        tags: list[str] = []
        unmarked: set[int] = set()
        previous = "S"
        for number, character, state, tag in rows:
            inside_word = previous in "BM"
            if inside_word != (state in "ME") and (marks_ends or not inside_word):
                problems.add(number, f"{character} {state}", "cannot come here; starts a new word")
            if (inside_word and state in "ME") or previous == state == "O":
                words[-1].append(character)
            else:
                if state == "O":
                    unmarked.add(len(words))
                words.append([character])
                tags.append(tag)
            previous = state
        if marks_ends and previous in "BM":
            problems.add(number, f"{character} {state}", "cannot end a sentence; ends its word")
        yield Sentence(list(map("".join, words)), tags if any(tags) else None, frozenset(unmarked))


def parse_inline_bmes(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`北/B 京/E`: the rows of `parse_bmes`, with a sentence's rows on one line."""
    rows = (
        (number, " ".join(token.rsplit("/", 1)))
        for number, line in lines
        for token in [*line.split(), ""]
    )
    return parse_bmes(rows, problems)


def _paragraphs(lines: NumberedLines) -> Iterator[list[tuple[int, str]]]:
    for has_text, group in groupby(lines, key=lambda numbered: bool(numbered[1].strip())):
        if has_text:
            yield list(group)


def _numbered_rows(
    lines: NumberedLines, problems: Problems, columns: int
) -> Iterator[list[list[str]]]:
    # Each sentence numbers its words from the start, so lost or extra blank lines do no harm.
    rows: list[list[str]] = []
    for number, line in lines:
        fields = numbered_fields(line)
        if not any(fields) or fields[0].startswith("#"):
            continue
        if len(fields) < columns or not TOKEN_ID.fullmatch(fields[0]):
            problems.add(
                number, line, f"lacks a word number or has under {columns} columns; left out"
            )
        elif fields[0].isdecimal():  # ranges (1-2) and empty nodes (1.1) repeat or add to the text
            if rows and float(fields[0]) <= float(rows[-1][0]):
                yield rows
                rows = []
            rows.append(fields)
    yield rows


def _characters(lines: NumberedLines, problems: Problems) -> Iterator[tuple[int, str, str, str]]:
    for number, line in lines:
        if row := state_row(line):
            yield number, *row
        else:
            problems.add(number, line, "is not a character with B, M, E or S; left out")
