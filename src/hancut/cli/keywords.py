"""`hancut keywords`: the words that say what each document is about."""

import io
import json
from collections.abc import Iterator
from typing import Any

import click
from click.core import ParameterSource

from hancut.atomic import check_output
from hancut.cli._options import (
    encoding_option,
    load_segmenter,
    output_option,
    segmenter_options,
    typed_text,
)
from hancut.cli._output import write_results
from hancut.extraction import Method, keywords
from hancut.filtering import load_stop_words
from hancut.idf import IDF
from hancut.textfile import Source, expand_folders, read_blocks, read_lines, source_name

_RANKING_OPTIONS = ("top", "method", "idf", "stop_words", "tags", "as_json", "output")


@click.command()
@click.argument("files", nargs=-1, type=click.Path(allow_dash=True))
@click.option("-t", "--text", type=typed_text, help="Read this text instead of files.")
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
    help="Give no keywords, but fit an IDF table on the documents and write it here.",
)
@click.option(
    "--stop-words", default="default", metavar="FILE", help="Use these, not the bundled ones."
)
@click.option("--tags", metavar="TAGS", help="Keep only words with these tags, such as n,nr,ns.")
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
    if files and text is not None:
        raise click.UsageError("give either files or --text, not both")
    sources = expand_folders(files or ["-"])
    if target := fit_idf or output:
        check_output(target, [*map(str, sources), *user_words, model, idf, stop_words])
    segmenter = load_segmenter(model, user_words)
    documents = _documents(sources, text, lines, encoding)
    if fit_idf is not None:
        _refuse_ranking_options()
        table = IDF.fit((document for _, document in documents), segmenter)
        table.save(fit_idf)
        click.echo(f"Wrote the weights of {len(table):,} words to {fit_idf}", err=True)
        return
    settings: dict[str, Any] = {
        "method": method,
        "idf": idf if idf == "default" else IDF.load(idf),
        "stop_words": load_stop_words(stop_words),
        "tags": tags,
    }
    is_named = lines or len(files) > 1 or sources != list(files or ["-"])

    def report(name: str, document: str) -> str:
        found = keywords(segmenter, document, top, **settings)
        if as_json:
            items = [{"word": word, "weight": float(f"{weight:.6g}")} for word, weight in found]
            return json.dumps({"document": name, "keywords": items}, ensure_ascii=False) + "\n"
        prefix = f"{name}\t" if is_named else ""
        return "".join(f"{prefix}{word}\t{weight:.4g}\n" for word, weight in found)

    write_results((report(*document) for document in documents), output)


def _documents(
    sources: list[Source], text: str | None, lines: bool, encoding: str | None
) -> Iterator[tuple[str, str]]:
    """Each document's name and text. A line is named by its number, after its file if several."""
    for source in sources if text is None else [io.StringIO(text)]:
        name = source_name(source) if text is None else "text"
        if not lines:
            yield name, "".join(read_blocks(source, encoding=encoding))
            continue
        prefix = f"{name}:" if len(sources) > 1 else ""
        for number, line in enumerate(read_lines(source, encoding=encoding), 1):
            yield f"{prefix}{number}", line


def _refuse_ranking_options() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        is_given = context.get_parameter_source(option.name or "") != ParameterSource.DEFAULT
        if is_given and option.name in _RANKING_OPTIONS:
            raise click.UsageError(
                f"--fit-idf only writes a table, so {option.opts[-1]} has no use"
            )
