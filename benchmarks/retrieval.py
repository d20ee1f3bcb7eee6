"""How well index terms retrieve and how fast they are made, beside jieba and n-grams."""

import gzip
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from math import log2
from operator import add
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import bm25s
import rjieba
from harness import call_each, data_folder, print_table, race
from opencc import OpenCC

import hancut
from hancut.kernels.base.folding import fold_word
from hancut.tokenizer import Tokenizer

SETS = ["cmrc2018", "drcd", "dureader-checklist", "medical-qa"]
TRADITIONAL = {"drcd"}
SCORED_QUERIES = 2000
DEPTH = 10
STOP_WORDS = hancut.load_stop_words()
FOLDS = [fold_word(chr(code)) for code in range(0x10000)]
UNIT = re.compile(r"[a-z]+|\d+(?:\.\d+)*|[^\W_]")
RUN = re.compile(r"[^\W_]{2,}")

Terms = Callable[[str], list[str]]


class Collection(NamedTuple):
    passages: list[str]
    queries: list[str]
    converted: list[str]
    """The queries in the other script."""
    answers: list[set[int]]


def read_collection(data: Path, name: str, most_queries: int = SCORED_QUERIES) -> Collection:
    def rows(file: str) -> list[list[str]]:
        with gzip.open(data / "research/retrieval" / name / file, "rt", encoding="utf-8") as lines:
            return [line.rstrip("\n").split("\t") for line in lines]

    passages, queries = dict(rows("corpus.tsv.gz")), dict(rows("queries.tsv.gz")[:most_queries])
    numbers = {key: number for number, key in enumerate(passages)}
    answers = defaultdict(set)
    for query, passage, _ in rows("qrels.tsv.gz"):
        answers[query].add(numbers[passage])
    convert = OpenCC("t2s" if name in TRADITIONAL else "s2t").convert
    return Collection(
        list(passages.values()),
        list(queries.values()),
        list(map(convert, queries.values())),
        [answers[query] for query in queries],
    )


def ndcg(rankings: Sequence[Sequence[int]], answers: Sequence[set[int]]) -> float:
    gains = [1 / log2(rank + 2) for rank in range(DEPTH)]
    return 100 * fmean(
        sum(gain for gain, found in zip(gains, ranking, strict=False) if found in right)
        / sum(gains[: len(right)])
        for ranking, right in zip(rankings, answers, strict=True)
    )


def characters_and_pairs(text: str) -> list[str]:
    text = text.lower()
    pairs = [a + b for a, b in pairwise(text) if a.isalnum() and b.isalnum()]
    return [character for character in text if character.isalnum()] + pairs


def jieba_search(text: str) -> list[str]:
    words = map(str.lower, rjieba.cut_for_search(text))
    return [word for word in words if word not in STOP_WORDS and any(map(str.isalnum, word))]


def jieba_and_ngrams(text: str) -> list[str]:
    """The index terms as Python can make them: folded units, pairs, and one more a word."""
    words = rjieba.cut(text.translate(FOLDS))
    kept = [word for word in words if word not in STOP_WORDS and word[0].isalnum()]
    terms = UNIT.findall(" ".join(kept)) + [word if word.isascii() else word[:2] for word in kept]
    paired = "".join([" " if len(word) > 1 and word in STOP_WORDS else word for word in words])
    for units in map(UNIT.findall, RUN.findall(paired)):
        terms += map(add, units, units[1:])
    return terms


def score(terms: Terms, collection: Collection) -> tuple[float, float, float]:
    """nDCG@10 of the queries and of the converted ones, and the terms a character."""
    passages = list(map(terms, collection.passages))
    retriever = bm25s.BM25(k1=1.5, b=0.75)
    retriever.index(passages, show_progress=False)

    def run(queries: list[str]) -> float:
        asked = [terms(query) or [""] for query in queries]
        found, _ = retriever.retrieve(asked, k=DEPTH, show_progress=False)
        return ndcg(found.tolist(), collection.answers)

    density = sum(map(len, passages)) / sum(map(len, collection.passages))
    return run(collection.queries), run(collection.converted), density


def main() -> None:
    data = data_folder(__doc__)
    collections = [read_collection(data, name) for name in SETS]
    tokenizer = Tokenizer(search=True)
    designs: dict[str, Terms] = {
        "hancut's index terms": tokenizer,
        "Characters and pairs": characters_and_pairs,
        "jieba's search mode, less stop words": jieba_search,
        "jieba's words and the same n-grams": jieba_and_ngrams,
    }
    rows = []
    for name, terms in designs.items():
        plain, converted, density = zip(*(score(terms, c) for c in collections), strict=True)
        rows.append([name, *plain, fmean(plain), fmean(converted), fmean(density), max(density)])
    header = [*SETS, "Mean", "In the other script", "Terms a character", "At most"]
    print_table(["nDCG@10", *header], rows)

    rows = []
    passages = [text for collection in collections for text in collection.passages[:500]]
    queries = [text for collection in collections for text in collection.queries]
    for kind, texts in {"Passages": passages, "Queries": queries}.items():
        runners = {
            "hancut": call_each(tokenizer, texts),
            "rjieba": call_each(jieba_and_ngrams, texts),
        }
        times, millions = race(runners), sum(map(len, texts)) / 1e6
        speeds = [millions / seconds for seconds in times.values()]
        rows.append([kind, *speeds, times["rjieba"] / times["hancut"]])
    print_table(["Million characters a second", "hancut", "rjieba and n-grams", "Ratio"], rows)


if __name__ == "__main__":
    main()
