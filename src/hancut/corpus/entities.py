"""Reads a corpus of named entities from files or from memory, and tells it from one of words."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from hancut.corpus.entity_columns import Row, find_layout, join_rows, parse_row, read_rows
from hancut.corpus.entity_records import from_record, has_entities, is_json, json_records
from hancut.corpus.read import files_of, is_source
from hancut.errors import HancutError
from hancut.files.tagnames import is_common_tag
from hancut.files.text import Source, open_input
from hancut.problems import Problems, excerpt
from hancut.sentence import Named

EntityCorpus: TypeAlias = Source | Iterable[Source | tuple[str, Any] | Mapping[str, Any]]
"""A file or folder, several of them, or texts with their entities in memory."""

# Some tag sets have these too.
_ENTITY_LABELS = {"PER", "LOC", "ORG", "TIME"}


def read_entities(source: EntityCorpus, *, encoding: str | None = None) -> list[Named]:
    """Read texts and their entities. Blank texts are left out.

    `source` is a file or folder, a list of those, or a list of records: each a `Named`, a (text,
    spans) pair or a mapping with "text" and "entities". A file holds such mappings as JSON Lines,
    or B/I/O columns. Marks that are out of order cause one `InputWarning`.
    """
    is_one = is_source(source) or isinstance(source, Named | Mapping)
    items: Any = [source] if is_one else source
    problems = Problems("mark")
    corpus: list[Named] = []
    for number, item in enumerate(items, 1):
        if not is_source(item):
            corpus.append(from_record(item, f"record {number}"))
            continue
        for file in files_of([item]):
            with open_input(file, encoding) as opened:
                # A mark inside a text counts in its offsets; cat leaves others at lines' starts.
                lines = [line.lstrip("\ufeff") for line in opened.records(keep_marks=True)]
            problems.source = opened.name
            corpus += _parse(lines, opened.name, problems)
    _check_spellings({label for named in corpus for *_, label in named.entities})
    problems.warn()
    return [named for named in corpus if named.text.strip()]


def annotation_of(lines: Sequence[str]) -> Literal["words", "entities", "either"]:
    """What a corpus with these lines, or that begins with them, is good for.

    Universal NER marks both words and entities, and `北 B-ns` among O's may be either.
    """
    if is_json(lines):
        try:
            record: Any = next((record for record, _ in json_records(lines, "")), {})
        except HancutError:
            return "words"
        if not has_entities(record):
            return "words"
        return "either" if "words" in record else "entities"
    if (layout := find_layout(lines)) is None:
        return "words"
    parsed = (parse_row(0, line, layout) for line in lines if line.strip() and line[0] != "#")
    rows = list(filter(None, parsed))
    labels = {row.label for row in rows if row.place != "O"}
    has_words = any(len(row.token) > 1 for row in rows)
    # Characters that are all O may be the unmarked start of a partly cut corpus.
    if "" in labels or not _has_outside(rows) or not (labels or has_words):
        return "words"
    return "either" if (has_words and layout.is_numbered) or _are_word_tags(labels) else "entities"


def _parse(lines: list[str], name: str, problems: Problems) -> Iterator[Named]:
    if is_json(lines):
        yield from (from_record(record, place) for record, place in json_records(lines, name))
    elif layout := find_layout(lines):
        sentences = read_rows(lines, layout, name)
        _check_labels([row for rows in sentences for row in rows], name)
        for named in join_rows(sentences, problems):
            yield from_record(named, f"{name}, in {excerpt(named.text)}")
    elif first := next(filter(str.strip, lines), None):
        raise HancutError(
            f"{name} does not seem to mark entities: it begins {excerpt(first)}. Give JSON Lines"
            ' with "text" and "entities", or a character or word a line with a mark such as'
            " B-PER, I-PER or O after a space or tab. A corpus of words needs no --entities"
        )


def _check_spellings(labels: set[str]) -> None:
    """LOC, loc and ＬＯＣ would be learnt as three kinds."""
    spellings: dict[str, str] = {}
    for label in sorted(labels):
        plain = unicodedata.normalize("NFKC", label).casefold().strip(" .。")
        if (other := spellings.setdefault(plain, label)) != label:
            raise HancutError(f"the corpus has the labels {other!r} and {label!r}: use one of them")


def _check_labels(rows: list[Row], name: str) -> None:
    if bare := next((row for row in rows if row.place != "O" and not row.label), None):
        raise HancutError(
            f"{name}, line {bare.line}: the mark of {excerpt(bare.token)} has no label, as B-PER"
            " has. If the file marks words, it needs no --entities"
        )
    if not _has_outside(rows) and _are_word_tags({row.label for row in rows}):
        raise HancutError(
            f"{name} marks words and their tags, not entities: no character is marked O."
            " A corpus of words needs no --entities"
        )


def _has_outside(rows: list[Row]) -> bool:
    return any(row.place == "O" for row in rows)


def _are_word_tags(labels: set[str]) -> bool:
    return 2 * sum(map(is_common_tag, labels - _ENTITY_LABELS)) > len(labels)
