"""Exact-span F1 over PER, LOC and ORG on four test sets, and of training on a corpus's labels."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import islice
from pathlib import Path
from statistics import mean

from harness import call_each, print_table, race
from peers import parse_systems, run_apart

import hancut
from hancut.corpus.entities import read_entities
from hancut.evaluation import evaluate_entities, score_entities, word_spans
from hancut.sentence import Named

Spans = list[tuple[int, int, str]]

TESTS = {"MSRA": "msra-test", "UNER": "uner-test", "Weibo": "weibo-test", "Resume": "resume-test"}
# Others are not scored, such as Weibo's common nouns (PER.NOM) and Resume's job titles.
LABELS = {
    **dict.fromkeys(["PER", "PERSON", "nr", "nrfg", "nrt"], "PER"),
    **dict.fromkeys(["LOC", "GPE", "FAC", "ns"], "LOC"),
    **dict.fromkeys(["ORG", "nt"], "ORG"),
}


def read_names(data: Path, name: str) -> list[Named]:
    return read_entities(data / f"research/names/{name}.jsonl.gz")


def scored(text: str, spans: Spans) -> Named:
    return Named(text, [(a, b, LABELS[label]) for a, b, label in spans if label in LABELS])


def entity_spans(entities: Iterable) -> Spans:
    return [(entity.start, entity.end, entity.label) for entity in entities]


def tag_spans(pairs: Iterable[Iterable[str]]) -> Spans:
    words, tags = zip(*pairs, strict=True)
    return [(*span, tag) for span, tag in zip(word_spans(words), tags, strict=True)]


# How to open each, and how to turn its result into spans, which is not timed.
FINDERS: dict[str, tuple[Callable, Callable[..., Spans]]] = {
    "hancut": (lambda: hancut.Segmenter().entities, entity_spans),
    "jieba": (lambda: import_module("jieba.posseg").lcut, tag_spans),
    "rjieba": (lambda: import_module("rjieba").tag, tag_spans),
}


def find_all(system: str, texts: list[str], options: Namespace) -> tuple[list[Spans], float]:
    """The spans in each text, and the seconds that finding them took."""
    if system not in FINDERS:
        return run_apart(getattr(options, system), f"{system}_entities", texts)
    open_finder, spans_of = FINDERS[system]
    find = open_finder()
    found = [spans_of(find(text)) for text in texts]
    return found, race({system: call_each(find, texts)}, 1 if system == "jieba" else 5)[system]


def compare_systems(options: Namespace) -> None:
    tests = [[scored(*named) for named in read_names(options.data, n)] for n in TESTS.values()]
    texts = [named.text for gold in tests for named in gold]
    rows = []
    for system in options.systems:
        found, seconds = find_all(system, texts, options)
        output = map(scored, texts, found)
        f1 = [
            100 * score_entities(zip(gold, islice(output, len(gold)), strict=True)).f1
            for gold in tests
        ]
        rows.append([system, *f1, mean(f1), f"{sum(map(len, texts)) / seconds:,.0f}"])
    print_table(["Entity F1", *TESTS, "Mean", "Characters a second"], rows)


def train_on_resumes(data: Path) -> None:
    corpus, test = read_names(data, "resume-train"), read_names(data, "resume-test")
    started = time.perf_counter()
    model = hancut.train_entities(corpus, base="default")
    seconds = time.perf_counter() - started
    result = evaluate_entities(hancut.Segmenter(model), test)
    row = ["hancut", len(result.labels), 100 * result.f1, seconds]
    print_table(["Trained on Resume", "Labels", "Test F1", "Seconds"], [row])


def main() -> None:
    options = parse_systems(__doc__, FINDERS, apart=["lac", "spacy"])
    compare_systems(options)
    if "hancut" in options.systems:
        train_on_resumes(options.data)


if __name__ == "__main__":
    main()
