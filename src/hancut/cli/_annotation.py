"""Keeps a corpus of entities from being read as one of words."""

import io
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from hancut.cli._files import corpus_files, input_files
from hancut.cli._output import tell
from hancut.corpus.entities import annotation_of
from hancut.errors import HancutError
from hancut.files.text import Source, open_input, read_lines

_LINES_SAMPLED = 2000


def _copy(source: Source, encoding: str | None) -> IO[Any]:
    """What is in a pipe, which cannot be read twice."""
    with open_input(source, encoding) as opened:
        copy: Any = (
            io.BytesIO(opened.seekable_file().read())
            if opened.kind == "a workbook"
            else io.StringIO("\n".join([*opened.records(), ""]))
        )
    copy.name = opened.name
    return cast("IO[Any]", copy)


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
            sources.append(copy := _copy(source, encoding))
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
