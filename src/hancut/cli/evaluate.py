"""`hancut evaluate`: scores a model, or another tool's output, against a gold corpus."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import click

from hancut.cli._annotation import word_corpus_files
from hancut.cli._files import check_outputs, corpus_files, input_files
from hancut.cli._options import (
    Cutting,
    cutting_options,
    encoding_option,
    format_option,
    named_file,
    read_side_file,
    refuse_unused,
)
from hancut.cli._scores import print_sides
from hancut.corpus import read_corpus
from hancut.corpus.entities import read_entities
from hancut.evaluation import (
    evaluate,
    evaluate_entity_output,
    evaluate_output,
    predict,
    predict_entities,
    score_entities,
)
from hancut.files.text import write_text
from hancut.reports.evaluation import Side, entity_page, evaluation_page
from hancut.segmenter import Segmenter
from hancut.wordlist import read_word_list


@click.command()
@click.argument("gold", nargs=-1, type=click.Path(allow_dash=True))
@cutting_options()
@click.option("--entities", is_flag=True, help="Score entities by label, instead of words.")
@click.option(
    "--predicted",
    type=click.Path(allow_dash=True),
    metavar="FILE",
    help="Score this output of another tool instead of a model.",
)
@click.option(
    "--vocabulary",
    type=click.Path(),
    metavar="FILE",
    help="The words that count as known. By default, those that the model knows.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with scores between 0 and 1.")
@click.option(
    "--against",
    metavar="MODEL",
    help="Also score this model, without user words, patterns or --adapt.",
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False),
    callback=named_file,
    metavar="FILE",
    help="Also write a self-contained report, with the commonest mistakes in context.",
)
@format_option(subject="GOLD")
@format_option("--predicted-format", "the --predicted file")
@encoding_option
def command(
    gold: tuple[str, ...],
    cutting: Cutting,
    entities: bool,
    predicted: str | None,
    vocabulary: str | None,
    as_json: bool,
    against: str | None,
    html: str | None,
    format: str | None,
    predicted_format: str | None,
    encoding: str | None,
) -> None:
    """Score a model against a corpus of words or of entities.

    GOLD is any number of files and folders; with none, standard input is read.
    """
    if predicted is not None and (cutting.model != "default" or cutting.user_words):
        raise click.UsageError("--predicted scores a file, so it takes no --model or --user-words")
    if predicted is not None:
        refuse_unused(["patterns", "adapt", *["coarse"] * (not against)], "with --predicted")
    if entities:
        refuse_unused(["vocabulary", "format", "predicted_format", "coarse"], "with --entities")
    files, outputs = input_files(gold), [] if predicted is None else input_files([predicted])
    if "-" in files and "-" in outputs:
        raise click.UsageError("GOLD and --predicted cannot both be standard input")
    check_outputs([html, None], [*files, *outputs, *cutting.paths, against, vocabulary])
    cuttings = [cutting] if predicted is None else []
    if against:
        cuttings.append(Cutting(against, coarse=None if cutting.coarse else False))
    loaded = [(each, each.load()) for each in cuttings]

    def segmenters(texts: Iterable[str]) -> Iterator[tuple[str, Segmenter]]:
        for each, segmenter in loaded:
            if each.adapt:
                segmenter.adapt(list(texts))
            ways = [", coarse" * segmenter.coarse, ", adapted" * each.adapt]
            yield "".join([_title(*each.paths), *ways]), segmenter

    sides: list[Side[Any, Any]] = []
    if entities:
        corpus = read_entities(corpus_files(gold), encoding=encoding)
        if predicted is not None:
            found = read_entities(predicted, encoding=encoding)
            sides.append(Side(_title(predicted), evaluate_entity_output(found, corpus), found))
        for title, segmenter in segmenters(named.text for named in corpus):
            found = [predict_entities(segmenter, named) for named in corpus]
            sides.append(Side(title, score_entities(zip(corpus, found, strict=True)), found))
    else:
        read_words = partial(read_word_list, trust_fields=True)
        known = None if vocabulary is None else read_side_file(read_words, vocabulary).words
        sources = corpus_files(gold) if format else word_corpus_files(gold, encoding)
        sentences = read_corpus(sources, format=format, encoding=encoding)
        if predicted is not None:
            output = read_corpus(predicted, format=predicted_format, encoding=encoding)
            result = evaluate_output(output, sentences, vocabulary=known)
            sides.append(Side(_title(predicted), result, output))
        for title, segmenter in segmenters("".join(each.words) for each in sentences):
            output = [predict(segmenter, sentence) for sentence in sentences] if html else []
            sides.append(Side(title, evaluate(segmenter, sentences, vocabulary=known), output))
    if html:
        page = entity_page(corpus, sides) if entities else evaluation_page(sentences, sides)
        write_text([page], html)
    print_sides(sides, as_json)


def _title(*paths: str) -> str:
    return " + ".join(click.format_filename(path, shorten=True) for path in paths)
