"""Parsers for the formats in which a program has written each sentence as a list."""

from collections.abc import Iterator
from typing import Any

from hancut.corpus.inline import NumberedLines
from hancut.corpus.words import sentence_from_pairs
from hancut.errors import HancutError
from hancut.files.jsonlines import parse_literal, read_json_lines
from hancut.problems import Problems, excerpt
from hancut.sentence import Sentence

_FIELDS = ("tagged", "words", "tokens")


def parse_lists(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`["我", "爱"]` or `[('我', 'r'), ('爱', 'v')]`"""
    for number, line in lines:
        if line.strip():
            yield _sentence(parse_literal(line), f"{problems.source}, line {number}", line)


def parse_json_lines(lines: NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """`{"words": ["我", "爱"]}`, or what `hancut tag` and `hancut tokenize` write."""
    for records in read_json_lines(problems.source, [[line for _, line in lines]], _FIELDS):
        for number, fields, line in records:
            tokens: Any = next(filter(None, map(fields.get, _FIELDS)), [])
            tokens = tokens.split() if isinstance(tokens, str) else tokens
            yield _sentence(tokens, f"{problems.source}, line {number}", line)


def _sentence(tokens: Any, place: str, line: str) -> Sentence:
    pairs: list[tuple[str, str]] = []
    # In [["我", "爱"], ["你", "好"]] the second words are no tags.
    for token in tokens if isinstance(tokens, list) else [None]:
        match token:
            case str():
                pairs.append((token, ""))
            case [str(word), str(tag)] if tag.isascii() or isinstance(token, tuple):
                pairs.append((word, tag))
            case {"word": str(word), **rest} | {"text": str(word), "start": _, **rest}:
                pairs.append((word, str(rest.get("tag") or "")))
            case _:
                raise HancutError(f"{place}: {excerpt(line)} is not one sentence's list of words")
    return sentence_from_pairs(pairs)
