"""`hancut keywords`: the words that say what each document is about."""

import io
import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

import click

from hancut.analysis.keywords import Method, keywords
from hancut.analysis.terms import load_stop_words
from hancut.cli._files import check_outputs, text_files
from hancut.cli._options import (
    encoding_option,
    load_segmenter,
    named_file,
    output_option,
    refuse_unused,
    segmenter_options,
    text_option,
    typed_text,
)
from hancut.cli._output import tell, write_results
from hancut.files.text import Source, read_blocks, read_lines, source_name
from hancut.idf import IDF

_RANKING_OPTIONS = ("top", "method", "idf", "stop_words", "tags", "as_json", "output")


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True))
@text_option
@click.option("--lines", is_flag=True, help="Take each line as a document, not each file.")
@click.option(
    "-n", "--top", default=20, type=click.IntRange(1), show_default=True, help="How many to give."
)
@click.option(
    "--method",
    default="tfidf",
    type=click.Choice(["tfidf", "textrank"], case_sensitive=False),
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
@segmenter_options
@encoding_option
@output_option
def command(
    files: tuple[str, ...],
    text: str | None,
    lines: bool,
    top: int,
    method: Method,
    idf: str,
    fit_idf: str | None,
    stop_words: str,
    tags: str | None,
    as_json: bool,
    model: str,
    user_words: tuple[str, ...],
    encoding: str | None,
    output: str | None,
) -> None:
    """Find the keywords of each document.

    FILES are files and folders; with none, standard input is read. Each line of the result is a
    word and its weight, after the document's name if there can be several.
    """
    sources = text_files(files, text)
    check_outputs([fit_idf or output], [*sources, *user_words, model, idf, stop_words])
    segmenter = load_segmenter(model, user_words)
    documents = _documents(sources, text, lines, encoding)
    if fit_idf is not None:
        refuse_unused(_RANKING_OPTIONS, "with --fit-idf, which only writes a table")
        table = IDF.fit((document for _, document in documents), segmenter)
        table.save(fit_idf)
        tell(f"Wrote the weights of {len(table):,} words to {fit_idf}")
        return
    settings: dict[str, Any] = {
        "method": method,
        "idf": idf if idf == "default" else IDF.load(idf),
        "stop_words": load_stop_words(stop_words),
        "tags": tags,
    }
    is_named = lines or len(files) > 1 or any(map(os.path.isdir, files))

    def report(name: str, document: str) -> str:
        found = keywords(segmenter, document, top, **settings)
        if as_json:
            items = [{"word": word, "weight": float(f"{weight:.6g}")} for word, weight in found]
            return json.dumps({"document": name, "keywords": items}, ensure_ascii=False) + "\n"
        prefix = f"{name}\t" if is_named else ""
        return "".join(f"{prefix}{word}\t{weight:.4g}\n" for word, weight in found)

    write_results((report(*document) for document in documents), output, flush="-" in sources)


def _documents(
    sources: list[str], text: str | None, lines: bool, encoding: str | None
) -> Iterator[tuple[str, str]]:
    """Each document's name and text. A line is named by its number, after its file if several."""
    opened: Sequence[Source] = sources if text is None else [io.StringIO(text)]
    for source in opened:
        name = click.format_filename(source_name(source)) if text is None else "text"
        if not lines:
            yield name, "".join(read_blocks(source, encoding=encoding))
            continue
        prefix = f"{name}:" if len(sources) > 1 else ""
        for number, line in enumerate(read_lines(source, encoding=encoding), 1):
            yield f"{prefix}{number}", line
