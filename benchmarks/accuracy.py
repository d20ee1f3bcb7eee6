"""Word F1 of the bundled models and their peers on five test sets."""

from statistics import mean

import jieba
import rjieba
import thulac
from corpora import TESTS, read_tests, word_f1
from harness import data_folder, print_table

import hancut


def main() -> None:
    tests = read_tests(data_folder(__doc__))
    thulac_cut = thulac.thulac(seg_only=True).cut
    tools = {
        "hancut": hancut.cut,
        "hancut, hmm model": hancut.Segmenter("hmm").cut,
        "jieba": jieba.cut,
        "rjieba": rjieba.cut,
        "THULAC": lambda text: [word for word, _ in thulac_cut(text)],
    }
    scores = {name: [word_f1(cut, gold) for gold in tests.values()] for name, cut in tools.items()}
    print_table(["", *TESTS, "Mean"], ([name, *row, mean(row)] for name, row in scores.items()))


if __name__ == "__main__":
    main()
