"""`hancut count`: how often each term occurs, and what sets each group of rows apart."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from hancut.analysis.contexts import Sample
from hancut.analysis.counting import Piece, TermCounter, commonest_first
from hancut.analysis.keyness import keyness, total_counts
from hancut.analysis.terms import load_stop_words
from hancut.bulk.counting import count_pieces
from hancut.cli._files import check_outputs
from hancut.cli._options import (
    Cutting,
    cutting_options,
    named_file,
    output_option,
    read_side_file,
    refuse_unused,
    typed_text,
)
from hancut.cli._output import write_table
from hancut.cli._stream.progress import Progress
from hancut.cli._texts import Texts, text_options
from hancut.files.text import write_text
from hancut.kernels.base.folding import fold_word


@click.command()
@text_options
@click.option(
    "--by",
    type=typed_text,
    metavar="COLUMN",
    help="Count each value of this column apart, and give its most typical terms first.",
)
@click.option(
    "-n", "--top", type=click.IntRange(1), help="How many to give, for each group.  [default: all]"
)
@click.option(
    "--stop-words", default="default", metavar="FILE", help="Use these, not the bundled ones."
)
@click.option(
    "--tags", type=typed_text, metavar="TAGS", help="Count only words with these tags, such as n,a."
)
@click.option(
    "--labels",
    type=typed_text,
    metavar="LABELS",
    help="Count the entities with these labels, such as PER,LOC,ORG.",
)
@click.option(
    "--min-length",
    default=1,
    type=click.IntRange(1),
    metavar="N",
    help="Count only terms of at least this many characters.",
)
@click.option(
    "--fold/--no-fold",
    default=True,
    help="Count as one the spellings that differ in script, width or case.  [default: fold]",
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False),
    callback=named_file,
    metavar="FILE",
    help="Also write a self-contained page: a word cloud, bar charts and the terms in context.",
)
@cutting_options("coarse")
@click.option(
    "-j",
    "--threads",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many cores to use.  [default: all]",
)
@output_option
def command(
    texts: Texts,
    cutting: Cutting,
    by: str | None,
    top: int | None,
    stop_words: str,
    html: str | None,
    threads: int | None,
    output: str | None,
    **options: Any,
) -> None:
    """Count terms, without stop words, numerals or measure words.

    FILES are files and folders; with none, standard input is read. Each line of the result is a
    word and its count, with the commonest first. With --by it is a group, a word, its count there,
    its count elsewhere and its keyness.
    """
    inputs = [*texts.paths, *cutting.paths, stop_words]
    check_outputs([output], inputs, is_table=True)
    if html is not None:
        check_outputs([html], inputs)
        if output is not None and Path(output).resolve() == Path(html).resolve():
            raise click.UsageError("--html and --output name the same file")
    if options["labels"] is not None:
        refuse_unused(["tags", "coarse"], "with --labels, which counts whole entities")
    stop = read_side_file(load_stop_words, stop_words)
    counter = TermCounter(cutting.load(texts), coarse=cutting.coarse, stop_words=stop, **options)
    sample = Sample(counter)
    numbers: dict[str, int] = {}
    with Progress(texts, is_visible=sys.stderr.isatty()) as progress:
        pieces = _pieces(texts, by, numbers, progress)
        counts = count_pieces(counter, sample.watch(pieces) if html else pieces, threads)
    names = sorted(numbers, key=_natural_order)
    compared = keyness({name: counts.get(numbers[name], {}) for name in names})
    if html is not None:
        from hancut.reports.counts import Group, counts_page

        groups = [Group(numbers[name], name, terms) for name, terms in compared.items()]
        overall = commonest_first(total_counts(counts.values()))
        write_text([counts_page(_title(texts), overall, sample, by, groups)], html)
    top = top and min(top, sys.maxsize)
    if by is None:
        write_table(["word", "count"], islice(counts.get(0, Counter()).items(), top), output)
        return
    rows = (
        (name, term.word, term.here, term.elsewhere, round(term.keyness, 2) + 0)
        for name, terms in compared.items()
        for term in terms[:top]
    )
    write_table([by, "word", "count", "elsewhere", "keyness"], rows, output)


def _pieces(
    texts: Texts, by: str | None, numbers: dict[str, int], progress: Progress
) -> Iterator[Piece]:
    """Fills `numbers` with each group's as it is met."""
    if by is None:
        for block in texts.blocks():
            progress.show()
            yield [block], None
        return
    for batch in texts.batches(by):
        progress.show()
        own = {
            name: numbers.setdefault(_group_name(name), len(numbers))
            for name in dict.fromkeys(batch.groups)
        }
        groups = [own[name] for name in batch.groups]
        yield [text or "" for text in batch.texts], groups


def _group_name(cell: str) -> str:
    """A whole number is one group, however it was typed or exported: 5, ５ or 5.0."""
    whole = re.fullmatch(r"(-?\d+)(?:\.0+)?", cell)
    return fold_word(whole[1]) if whole else cell


def _natural_order(name: str) -> tuple[bool, float, str]:
    """Numbers by their value, then other names, then the empty one."""
    is_number = name.removeprefix("-").replace(".", "", 1).isdecimal()
    return not name, float(name) if is_number else float("inf"), name


def _title(texts: Texts) -> str:
    if len(texts.paths) > 1:
        return f"{len(texts.paths):,} files"
    if texts.paths in ([], ["-"]):
        return "the text"
    return typed_text(Path(texts.paths[0]).name)
