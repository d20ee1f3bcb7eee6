"""`hancut keywords`: the words and phrases that say what each document is about."""

import json
from collections.abc import Iterator
from itertools import starmap
from typing import Any

import click

from hancut.analysis.keywords import METHODS, Method, keywords
from hancut.analysis.terms import load_stop_words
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
from hancut.cli._output import tell, write_results, write_table
from hancut.cli._texts import Texts, text_options
from hancut.idf import IDF

_RANKING_OPTIONS = ("top", "method", "idf", "stop_words", "tags", "as_json", "output")


@click.command()
@text_options
@click.option("--lines", is_flag=True, help="Take each line as a document, not each file.")
@click.option(
    "--together", is_flag=True, help="Take all the files, or all the rows, as one document."
)
@click.option(
    "-n", "--top", default=20, type=click.IntRange(1), show_default=True, help="How many to give."
)
@click.option(
    "--method",
    default="phrases",
    type=click.Choice(METHODS, case_sensitive=False),
    help="All but phrases give single words.",
    show_default=True,
)
@click.option("--idf", default="default", metavar="FILE", help="Use this IDF table.")
@click.option(
    "--fit-idf",
    type=click.Path(dir_okay=False),
    callback=named_file,
    help="Give no keywords, but fit an IDF table on the documents and write it here.",
)
@click.option(
    "--stop-words", default="default", metavar="FILE", help="Use these, not the bundled ones."
)
@click.option(
    "--tags",
    type=typed_text,
    metavar="TAGS",
    help="Keep only words with these tags, such as n,nr,ns.",
)
@click.option("--json", "as_json", is_flag=True, help="Write a JSON object a document.")
@cutting_options()
@output_option
def command(
    texts: Texts,
    lines: bool,
    together: bool,
    top: int,
    method: Method,
    idf: str,
    fit_idf: str | None,
    stop_words: str,
    tags: str | None,
    as_json: bool,
    cutting: Cutting,
    output: str | None,
) -> None:
    """Find the keywords of each document.

    FILES are files and folders; with none, standard input is read. With --column, each row is a
    document. Each line of the result is a word and its weight, after the document's name if there
    can be several.
    """
    inputs = [*texts.paths, *cutting.paths, idf, stop_words]
    check_outputs([fit_idf or output], inputs, is_table=not (fit_idf or as_json))
    if together:
        refuse_unused(["lines", "fit_idf"], "with --together, which makes one document")
    segmenter = cutting.load(texts)
    lines = (lines or texts.column is not None) and not together
    documents = [("all", "".join(texts.blocks()))] if together else _documents(texts, lines)
    if fit_idf is not None:
        refuse_unused(_RANKING_OPTIONS, "with --fit-idf, which only writes a table")
        table = IDF.fit((document for _, document in documents), segmenter)
        table.save(fit_idf)
        tell(f"Wrote the weights of {len(table):,} words to {fit_idf}")
        return
    settings: dict[str, Any] = {
        "method": method,
        "idf": idf if idf == "default" else read_side_file(IDF.load, idf),
        "stop_words": read_side_file(load_stop_words, stop_words),
        "tags": tags,
    }
    results = ((name, keywords(segmenter, text, top, **settings)) for name, text in documents)
    flush = "-" in texts.paths
    if as_json:
        write_results(starmap(_record, results), output, flush=flush)
        return
    first = 0 if lines or (texts.is_several and not together) else 1
    rows = (
        (name, word, float(f"{weight:.4g}"))[first:]
        for name, found in results
        for word, weight in found
    )
    write_table(("document", "word", "weight")[first:], rows, output, flush=flush)


def _record(name: str, found: list[tuple[str, float]]) -> str:
    items = [{"word": word, "weight": float(f"{weight:.6g}")} for word, weight in found]
    return json.dumps({"document": name, "keywords": items}, ensure_ascii=False) + "\n"


def _documents(texts: Texts, lines: bool) -> Iterator[tuple[str, str]]:
    """Each document's name and text. A line is named by its number, after its file if several."""
    for source in texts.inputs():
        name = click.format_filename(source.name)
        if not lines:
            yield name, "".join(source.blocks())
            continue
        prefix = f"{name}:" if len(texts.paths) > 1 else ""
        for batch in texts.read(source)[1]:
            for number, text in zip(batch.numbers, batch.texts, strict=True):
                yield f"{prefix}{number}", text or ""
