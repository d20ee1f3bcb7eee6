"""Word F1 and crossing words of the bundled models and their peers on five test sets."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import islice
from statistics import mean

from corpora import TESTS, read_tests, texts_of, word_scores
from harness import print_table
from peers import parse_systems, run_apart

import hancut

Cut = Callable[[str], Iterable[str]]


def open_thulac() -> Cut:
    cut = import_module("thulac").thulac(seg_only=True).cut
    return lambda text: [word for word, _ in cut(text)]


CUTTERS: dict[str, Callable[[], Cut]] = {
    "hancut": lambda: hancut.cut,
    "hancut-hmm": lambda: hancut.Segmenter("hmm").cut,
    "jieba": lambda: import_module("jieba").cut,
    "rjieba": lambda: import_module("rjieba").cut,
    "thulac": open_thulac,
}


def cut_all(system: str, texts: list[str], options: Namespace) -> Iterable[Iterable[str]]:
    if system == "lac":
        return run_apart(options.lac, "lac_words", texts)[0]
    return map(CUTTERS[system](), texts)


def main() -> None:
    options = parse_systems(__doc__, CUTTERS, apart=["lac"])
    tests = read_tests(options.data).values()
    texts = [text for gold in tests for text in texts_of(gold)]
    f1, crossing = {}, {}
    for system in options.systems:
        output = iter(cut_all(system, texts, options))
        results = [word_scores(islice(output, len(gold)), gold) for gold in tests]
        f1[system] = [100 * result.f1 for result in results]
        crossing[system] = [result.crossing for result in results]
    for title, scores in ("Word F1", f1), ("Crossing words per 1,000", crossing):
        rows = ([system, *row, mean(row)] for system, row in scores.items())
        print_table([title, *TESTS, "Mean"], rows)


if __name__ == "__main__":
    main()
