"""Tokens and sub-words beside rjieba: one call a line of news text."""

from collections import deque
from functools import partial

import rjieba
from harness import data_folder, print_table, race

import hancut
from hancut.kernels.subwords import cut_for_search
from hancut.kernels.tokens import tokenize


def main() -> None:
    corpus = next((data_folder(__doc__) / "research").glob("msr-train-part*"))
    lines = ["".join(sentence.words) for sentence in hancut.read_corpus(corpus)]
    millions = sum(map(len, lines)) / 1e6
    seg = hancut.Segmenter()
    jobs = {
        "cut": (seg.cut, rjieba.cut),
        "cut_for_search": (partial(cut_for_search, seg), rjieba.cut_for_search),
        "tokenize": (partial(tokenize, seg), rjieba.tokenize),
        "tokenize, search": (
            lambda line: tokenize(seg, line, search=True),
            lambda line: rjieba.tokenize(line, "search"),
        ),
    }
    rows = []
    for name, (ours, theirs) in jobs.items():
        best = race(
            {
                "hancut": lambda run=ours: deque(map(run, lines), 0),
                "rjieba": lambda run=theirs: deque(map(run, lines), 0),
            },
            rounds=9,
        )
        ratio = best["rjieba"] / best["hancut"]
        rows.append([name, millions / best["hancut"], millions / best["rjieba"], ratio])
    print_table(["job", "hancut, M chars/s", "rjieba, M chars/s", "ratio"], rows)


if __name__ == "__main__":
    main()
