"""Checks a streaming command's files, picks their reader, and writes the results."""

import sys
from collections.abc import Collection
from contextlib import closing
from functools import partial
from typing import Any

from hancut.analysis.entities import known_labels, measures
from hancut.cli._files import check_outputs
from hancut.cli._options import Cutting, read_side_file, refuse_unused
from hancut.cli._output import write_bytes
from hancut.cli._stream.progress import Progress
from hancut.cli._stream.task import Task
from hancut.cli._texts import Texts
from hancut.errors import HancutError
from hancut.files.text import kind_by_name
from hancut.kernels.output.selection import Selection
from hancut.threads import usable_cores

_WORTH_THREADS = 1 << 17  # bytes


def run(
    *,
    texts: Texts,
    output: str | None,
    cutting: Cutting,
    into: str,
    threads: int | None,
    no_punctuation: bool = False,
    stop_words: str | None = None,
    delimiter: str = " ",
    offsets: bool = False,
    labels: Collection[str] | None = None,
    **flags: Any,
) -> None:
    """`flags` are `Selection`'s. `labels` asks for entities: those, or all if it is empty."""
    if texts.column is None:
        refuse_unused(["into"], "without --column")
        if (kind := kind_by_name(output)) in ("Parquet", "a workbook"):
            raise HancutError(f"{output} would hold plain text: {kind} needs a table and --column")
    check_outputs([output], [*texts.paths, *cutting.paths, stop_words], is_table=True)
    if flags.get("index_terms"):
        refuse_unused(["search", "no_punctuation"], "with --index-terms")
        stop_words = stop_words or "default"
    if flags.get("already_cut"):
        refuse_unused(["coarse", "patterns", "adapt"], "with --already-cut")

    segmenter = cutting.load(texts)
    flags["drops_punctuation"] = no_punctuation or stop_words is not None
    select = partial(Selection, segmenter, **flags)
    if stop_words is not None:
        from hancut.analysis.terms import load_stop_words

        select = partial(select, stop_words=read_side_file(load_stop_words, stop_words))
    parts = {"text": "string", "start": "int64", "end": "int64"} if offsets else {}
    if labels is not None:
        select = partial(select, entities=measures(), labels=known_labels(segmenter, labels))
        parts = {"text": "string", "start": "int64", "end": "int64", "label": "string"}
    elif flags.get("tags") or flags.get("universal"):
        parts = (parts or {"word": "string"}) | {"tag": "string"}
    if flags.get("confidence"):
        parts["confidence"] = "double"

    is_visible = sys.stderr.isatty() and (output is not None or not sys.stdout.isatty())
    with Progress(texts, is_visible=is_visible) as progress:
        is_small = progress.total is not None and progress.total < _WORTH_THREADS
        threads = threads or (1 if is_small else usable_cores())
        task = Task(select, offsets, parts, delimiter, into, threads, progress)
        task.lines("\n")  # A model that cannot do this says so before anything is read.
        if texts.column is None:
            results = task.spread(task.lines, texts.blocks(task.block_size))
        else:
            from hancut.cli._stream.tables import add_column

            results = add_column(task, texts, output)
        with closing(results):
            write_bytes(results, output, flush=True)
