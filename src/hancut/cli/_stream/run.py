"""Checks a streaming command's files, picks their reader, and writes the results."""

import codecs
import io
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial

from hancut.bulk.threads import usable_cores
from hancut.cli._files import check_outputs, text_files
from hancut.cli._options import load_segmenter, refuse_unused
from hancut.cli._output import tell, write_results
from hancut.cli._stream.inputs import Input, Progress, line_blocks, open_input
from hancut.cli._stream.task import Task
from hancut.errors import HancutError
from hancut.files.atomic import atomic_write
from hancut.kernels.output.selection import Selection

_KIND_BY_SUFFIX = {
    ".csv": "CSV",
    ".tsv": "CSV",
    ".jsonl": "JSON Lines",
    ".ndjson": "JSON Lines",
    ".parquet": "Parquet",
}
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1")
_BEFORE_TEXT = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # in UTF-8 or UTF-16


def run(
    *,
    files: Sequence[str],
    text: str | None,
    output: str | None,
    model: str,
    user_words: Sequence[str],
    no_punctuation: bool,
    stop_words: str | None,
    column: str | None,
    into: str,
    encoding: str | None,
    threads: int | None,
    delimiter: str = " ",
    offsets: bool = False,
    tags: bool = False,
    universal: bool = False,
    already_cut: bool = False,
    search: bool = False,
    confidence: bool = False,
) -> None:
    if text is not None:
        refuse_unused(["column"], "with --text")
    if column is None:
        refuse_unused(["into"], "without --column")
        if _kind_by_name(output or "") == "Parquet":
            raise HancutError(f"{output} would hold plain text: Parquet needs Parquet and --column")
    paths = text_files(files, text)
    check_outputs([output], [*paths, model, *user_words, stop_words])

    segmenter = load_segmenter(model, user_words)
    select = partial(
        Selection,
        segmenter,
        tags=tags or universal,
        search=search,
        confidence=confidence,
        already_cut=already_cut,
        drops_punctuation=no_punctuation or stop_words is not None,
    )
    if stop_words is not None:
        from hancut.analysis.terms import load_stop_words

        select = partial(select, stop_words=load_stop_words(stop_words))
    if universal:
        from hancut.tagging import to_universal

        select = partial(select, retag=partial(to_universal, segmenter.model))

    is_visible = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    with Progress(paths, is_visible=is_visible) as progress:
        task = Task(
            select=select,
            offsets=offsets,
            tags=tags or universal,
            confidence=confidence,
            delimiter=delimiter,
            column=column or "",
            into=into,
            encoding=encoding,
            threads=threads or usable_cores(),
            progress=progress,
        )
        task.lines("\n")  # A model that cannot do this says so before anything is read.
        if text is not None:
            lines = io.StringIO(text or "\n")
            _write(map(task.lines, line_blocks(lines, None, task.block_size)), output)
            return
        results = _text_results(task, paths) if column is None else _tables(task, paths, output)
        with closing(results):
            _write(results, output)


def _kind_by_name(path: str) -> str | None:
    name = path.lower().removesuffix(".gz")
    return next((kind for end, kind in _KIND_BY_SUFFIX.items() if name.endswith(end)), None)


def _table_kind(source: Input) -> str:
    if source.head.startswith(_WORKBOOKS):
        raise HancutError(f"{source.name} is a workbook or an archive: save it as CSV or text")
    if source.head.startswith(b"PAR1\x15"):
        return "Parquet"
    opening = source.head.replace(b"\0", b"").lstrip(_BEFORE_TEXT)
    if opening.startswith(b"{") or b"".join(opening[:100].split()).startswith(b"[{"):
        return "JSON Lines"
    return _kind_by_name(source.path) or "CSV"


def _text_results(task: Task, paths: Sequence[str]) -> Generator[bytes, None, None]:
    def blocks() -> Iterator[str]:
        for path in paths:
            with open_input(path, task.progress) as source:
                if _table_kind(source) == "Parquet":
                    raise HancutError(f"{source.name} is Parquet: name its text with --column")
                yield from line_blocks(source.file, task.encoding, task.block_size)

    if table := next(filter(_kind_by_name, paths), None):
        tell(f"Warning: {table} is read as plain text; --column reads a table")
    yield from task.spread(task.lines, blocks())


def _tables(task: Task, paths: Sequence[str], output: str | None) -> Generator[bytes, None, None]:
    for path in paths:
        with open_input(path, task.progress) as source:
            kind = _table_kind(source)
            if output is not None and _kind_by_name(output) not in (kind, None):
                raise HancutError(f"{source.name} is {kind}, so the output is too: rename {output}")
            if kind != "JSON Lines" and len(paths) > 1:
                raise HancutError(f"{source.name} is {kind}: give such files one at a time")
            if kind == "JSON Lines":
                from hancut.cli._stream.jsonlines import add_column
            elif kind == "CSV":
                from hancut.cli._stream.delimited import add_column
            elif output is None or path == "-" or output.lower().endswith(".gz"):
                raise HancutError("Parquet needs a named input file and -o FILE.parquet")
            else:
                from hancut.cli._stream.parquet import add_column
            yield from add_column(task, source)


def _write(pieces: Iterable[bytes], output: str | None) -> None:
    """Write UTF-8 as it is, unless it must be compressed or a console has another encoding."""
    if output is None and codecs.lookup(sys.stdout.encoding).name == "utf-8":
        for piece in pieces:
            sys.stdout.buffer.write(piece)
            sys.stdout.buffer.flush()
    elif output is None or output.lower().endswith(".gz"):
        write_results(map(bytes.decode, pieces), output, flush=True)
    else:
        with atomic_write(output) as file:
            file.writelines(pieces)
