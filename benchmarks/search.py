"""Tokens, sub-words and terms beside rjieba: one call a line of news text."""

import rjieba
from corpora import MSR_TRAIN, read_texts
from harness import compare, data_folder

import hancut


def main() -> None:
    lines = read_texts(data_folder(__doc__) / MSR_TRAIN)
    seg, stop_words = hancut.Segmenter(), hancut.load_stop_words()
    jobs = {
        "cut": (seg.cut, rjieba.cut, lines),
        "cut_for_search": (seg.cut_for_search, rjieba.cut_for_search, lines),
        "tokenize": (seg.tokenize, rjieba.tokenize, lines),
        "tokenize for search": (
            lambda line: seg.tokenize(line, search=True),
            lambda line: rjieba.tokenize(line, "search"),
            lines,
        ),
        "terms (rjieba: cut, then a filter)": (
            seg.terms,
            lambda line: [w for w in rjieba.cut(line) if w.isalnum() and w not in stop_words],
            lines,
        ),
    }
    compare(jobs, "rjieba", rounds=15)


if __name__ == "__main__":
    main()
