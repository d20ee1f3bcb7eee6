"""Keeps a corpus of entities from being read as one of words."""

import io
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hancut.cli._files import corpus_files, input_files
from hancut.cli._output import tell
from hancut.corpus.entities import annotation_of
from hancut.errors import HancutError
from hancut.files.text import Source, read_lines, read_records, source_name

_LINES_SAMPLED = 2000


class _Copy(io.StringIO):
    """The text of a pipe, which cannot be read twice."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        super().__init__("\n".join([*read_records(source, encoding=encoding), ""]))
        self.name = source_name(source)


def word_corpus_files(arguments: Sequence[str], encoding: str | None) -> list[Source]:
    """`corpus_files` for a command that also has --entities, when that was not given."""
    sources: list[Source] = []
    kinds: dict[str, str] = {}
    for source in corpus_files(arguments):
        files = input_files([str(source)])
        if isinstance(source, Path) and (source.is_file() or source.is_dir()):
            sources.append(source)
            kinds |= {_annotation(file, encoding): file for file in files}
        else:
            sources.append(copy := _Copy(source, encoding))
            kinds[_annotation(copy, encoding)] = copy.name
            copy.seek(0)
    if "entities" in kinds:
        raise HancutError(f"{kinds['entities']} marks entities, not words: add --entities")
    if "either" in kinds:
        tell(f"Reading the words of {kinds['either']}. For its entities, add --entities.")
    return sources


def _annotation(file: Source, encoding: str | None) -> str:
    with suppress(HancutError):  # whether it is a workbook or a fault is for its reader to say
        return annotation_of(list(islice(read_lines(file, encoding=encoding), _LINES_SAMPLED)))
    return "words"
