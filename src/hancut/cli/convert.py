"""`hancut convert`: rewrites a corpus in another format, and can split off a test set."""

import os
from pathlib import Path

import click

from hancut.cli._files import check_outputs, corpus_files, input_files
from hancut.cli._options import encoding_option, format_option, named_file, output_option
from hancut.cli._output import tell, write_results
from hancut.corpus import OUTPUT_FORMATS, format_corpus, read_corpus, split_corpus
from hancut.errors import HancutError
from hancut.files.text import drafted
from hancut.sentence import Sentence

_FORMAT_BY_SUFFIX = {".conllu": "conllu", ".bmes": "bmes"}


@click.command()
@click.argument("corpus", nargs=-1, type=click.Path(allow_dash=True))
@click.option(
    "--to",
    type=click.Choice(OUTPUT_FORMATS, case_sensitive=False),
    metavar="FORMAT",
    help=f"The format to write: {', '.join(OUTPUT_FORMATS)}. By default word/tag, or spaced if"
    " there are no tags, unless the output's name ends in .conllu or .bmes.",
)
@output_option
@click.option(
    "--test",
    type=click.Path(dir_okay=False),
    callback=named_file,
    help="Drop repeated sentences, and move a random share of the rest to this file.",
)
@click.option(
    "--test-share",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="The share that goes to --test.  [default: 0.2]",
)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same split.")
@format_option()
@encoding_option
def command(
    corpus: tuple[str, ...],
    to: str | None,
    output: str | None,
    test: str | None,
    test_share: float | None,
    seed: int,
    format: str | None,
    encoding: str | None,
) -> None:
    """Convert a corpus to another format, or split it.

    CORPUS is any number of files and folders; with none, standard input is read.
    """
    if test_share is not None and test is None:
        raise click.UsageError("--test-share needs --test FILE, where the test sentences go")
    if test and output and os.path.realpath(test) == os.path.realpath(output):
        raise click.UsageError("--test and --output must be different files")
    check_outputs([output] if test is None else [output, test], input_files(corpus))
    sentences = read_corpus(corpus_files(corpus), format=format, encoding=encoding)
    if not sentences:
        raise HancutError("the corpus holds no sentences")
    to = to or _default_format(sentences, output)
    if test is None:
        write_results(format_corpus(sentences, to), output)
        return
    train, held_out = split_corpus(sentences, test_share or 0.2, seed=seed)
    # A new half beside an old one would share sentences with it, so both drafts are finished first.
    with drafted(map(str.encode, format_corpus(held_out, to)), test):
        write_results(list(format_corpus(train, to)), output)
    repeats = len(sentences) - len(train) - len(held_out)
    sizes = f"{len(train):,} training and {len(held_out):,} test sentences"
    tell(f"{sizes}; {repeats:,} repeats dropped")


def _default_format(sentences: list[Sentence], output: str | None) -> str:
    suffix = Path((output or "").lower().removesuffix(".gz")).suffix
    has_tags = any(sentence.tags for sentence in sentences)
    return _FORMAT_BY_SUFFIX.get(suffix, "word/tag" if has_tags else "spaced")
