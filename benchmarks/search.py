"""Tokens, sub-words and terms beside rjieba: one call a line of news text."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from harness import data_folder, print_table, race

import hancut

Job = Callable[[str], object]


def news_lines(data: Path) -> list[str]:
    return ["".join(s.words) for s in hancut.read_corpus(data / "research/msr-train-part.txt")]


def compare(jobs: Mapping[str, tuple[Job, Job, Sequence[str]]], peer: str, rounds: int) -> None:
    """Race hancut's and the peer's function for each job over its texts."""
    rows = []
    for name, (*functions, texts) in jobs.items():
        runners = [lambda run=run, texts=texts: deque(map(run, texts), 0) for run in functions]
        ours, theirs = race(dict(zip(["hancut", peer], runners, strict=True)), rounds).values()
        millions = sum(map(len, texts)) / 1e6
        rows.append([name, millions / ours, millions / theirs, theirs / ours])
    print_table(["job", "hancut, M chars/s", f"{peer}, M chars/s", "ratio"], rows)


def main() -> None:
    import rjieba

    lines = news_lines(data_folder(__doc__))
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
