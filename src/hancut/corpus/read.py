"""Reads a corpus from files or from memory."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias

from hancut.corpus import columns, inline, lists
from hancut.corpus.detect import detect_format, detect_inline_format
from hancut.corpus.spreadsheet import corpus_lines, refuse_columns, without_row_numbers
from hancut.corpus.words import sentence_from_pairs
from hancut.errors import HancutError
from hancut.files.text import Source, expand_folders, open_input, source_name
from hancut.problems import Problems, excerpt
from hancut.sentence import Sentence

Corpus: TypeAlias = Source | Iterable[Source | Sentence | Sequence[str] | Sequence[tuple[str, str]]]
"""A file or folder, several of them, or sentences in memory."""

_FILE_SUFFIX = re.compile(
    r"\.(?:txt|gz|utf8|conllu?|iob2|bmes|tsv|csv|xlsx|jsonl|seg)$", re.IGNORECASE
)
_PAPERWORK = re.compile(r"(?:readme|licen[cs]e)(?:\.\w+)?", re.IGNORECASE)
_SPACED_HAN = re.compile(rf"[{inline.HAN}]\s+[{inline.HAN}]|[{inline.HAN}][/_][A-Za-z]")


def _parse_partial(lines: inline.NumberedLines, problems: Problems) -> Iterator[Sentence]:
    """Lines with [[marked]] words, among which whole sentences may be annotated as usual."""
    for number, line in lines:
        is_whole = not inline.MARKED_WORD.search(line) and _SPACED_HAN.search(line)
        if is_whole and (name := detect_inline_format([line])):
            yield from _PARSERS[name]([(number, line)], problems)
        else:
            yield inline.parse_marked(number, line, problems)


_PARSERS: dict[str, Callable[[inline.NumberedLines, Problems], Iterator[Sentence]]] = {
    "spaced": inline.parse_spaced,
    "delimited": inline.parse_delimited,
    "word/tag": partial(inline.parse_tagged, separator="/"),
    "word_tag": partial(inline.parse_tagged, separator="_"),
    "corpuszh": inline.parse_corpuszh,
    "partial": _parse_partial,
    "conllu": partial(columns.parse_conllu, upos=False),
    "conllu-upos": partial(columns.parse_conllu, upos=True),
    "iob2": columns.parse_iob2,
    "vertical": columns.parse_vertical,
    "bmes": columns.parse_bmes,
    "char/state": columns.parse_inline_bmes,
    "list": lists.parse_lists,
    "jsonl": lists.parse_json_lines,
}
FORMATS = tuple(_PARSERS)


def read_corpus(
    corpus: Corpus, *, format: str | None = None, encoding: str | None = None
) -> list[Sentence]:
    """Read segmented sentences. None is empty, and no word holds whitespace.

    `corpus` is a file or folder, a list of those, or a list of sentences: each a `Sentence`, a
    list of words, a list of (word, tag) pairs, or a line as it would stand in a file. Each file's
    format and encoding are recognised unless given. Malformed tokens cause one `InputWarning`.
    """
    if format is not None and format.lower() not in FORMATS:
        raise HancutError(f"unknown corpus format {format!r}; choose from {', '.join(FORMATS)}")
    items: list[Any] = [corpus] if is_source(corpus) else list(_iterable(corpus, "a corpus"))
    problems = Problems("token")
    sentences: list[Sentence] = []
    if isinstance(corpus, str) or all(map(_names_a_file, items)):
        for source in files_of(items):
            with open_input(source, encoding) as opened:
                lines = corpus_lines(opened)
            sentences += _parse(lines, source_name(source), format, problems)
    elif all(isinstance(item, str) for item in items):
        lines = [line for item in items for line in item.rstrip("\r\n").split("\n")]
        sentences += _parse(lines, "the corpus", format, problems)
    else:
        sentences += (_from_memory(item, number) for number, item in enumerate(items, 1))
    problems.warn()
    return [sentence for sentence in sentences if sentence.words]


def is_source(item: object) -> bool:
    return isinstance(item, str | os.PathLike) or hasattr(item, "read")


def _names_a_file(item: object) -> bool:
    if not isinstance(item, str):
        return is_source(item)
    # A segmented sentence has spaces or marks in it; anything else is a path, perhaps mistyped.
    is_one_token = len(item.split()) == 1 and "[[" not in item
    return is_one_token or bool(_FILE_SUFFIX.search(item)) or os.path.exists(item)  # noqa: PTH110


def files_of(sources: list[Source]) -> list[Source]:
    """A folder stands for its files, less any README or licence."""
    return [
        file
        for source in sources
        for file in expand_folders([source])
        if file is source or not _PAPERWORK.fullmatch(os.path.basename(source_name(file)))  # noqa: PTH119
    ]


def _parse(lines: list[str], name: str, format: str | None, problems: Problems) -> list[Sentence]:
    is_named = bool(format)
    format = format.lower() if format else detect_format(lines)
    if format is None:
        first = next(line for line in lines if line.strip())
        raise HancutError(
            f"{name} does not seem to be cut into words: it begins {excerpt(first)}. Put spaces"
            " between the words, or mark some as [[word]]. If the words really are that long,"
            ' pass --format spaced (format="spaced" in Python)'
        )
    if format in ("spaced", "delimited", "word/tag", "word_tag", "partial"):
        lines = without_row_numbers(lines)
        if not is_named and format != "partial":
            refuse_columns(lines, name)
    problems.source = name
    return list(_PARSERS[format](enumerate(lines, 1), problems))


def _iterable(value: Any, role: str) -> Iterable[Any]:
    if isinstance(value, bytes) or not isinstance(value, Iterable):
        raise TypeError(f"{role} must be a string or a list, not {excerpt(repr(value))[1:-1]}")
    return value


def _from_memory(item: Any, number: int) -> Sentence:
    if isinstance(item, Sentence):
        if item.tags is not None and len(item.tags) != len(item.words):
            raise HancutError(f"sentence {number} does not have one tag for each word")
        if not all(item.words):
            raise HancutError(f"sentence {number} has an empty word")
        text = "".join(item.words)
        return item if text.split() == [text] else _without_whitespace(item)
    if isinstance(item, str):
        return Sentence(item.split())
    pairs = [_word_and_tag(token, number) for token in _iterable(item, f"sentence {number}")]
    return sentence_from_pairs(pairs)


def _without_whitespace(sentence: Sentence) -> Sentence:
    parts = [(part, index) for index, word in enumerate(sentence.words) for part in word.split()]
    return Sentence(
        [part for part, _ in parts],
        sentence.tags and [sentence.tags[index] for _, index in parts],
        frozenset(new for new, (_, index) in enumerate(parts) if index in sentence.unmarked),
    )


def _word_and_tag(token: Any, number: int) -> tuple[str, str]:
    if isinstance(token, str):
        return token, ""
    match list(token) if isinstance(token, Iterable) else token:
        case [str(word), str() | None as tag]:
            return word, tag or ""
    raise TypeError(f"sentence {number} holds {token!r} instead of a word or a (word, tag) pair")
