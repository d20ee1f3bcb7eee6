"""Turn kept scores into WORK/labelled/SOURCE.txt: python blend.py OPEN_DATA WORK [SOURCE...]."""

import sys
from collections import ChainMap
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from standard import apply_conventions, blended_starts
from tags import SCHEMES, Tagger
from units import units_of

Labelled = list[tuple[str, str]]


def word_probabilities(logits: np.ndarray, edges: list[int]) -> np.ndarray:
    """Pool units' logits into a row of probabilities for each word."""
    pooled = np.add.reduceat(logits.astype(np.float32), edges[:-1]) / np.diff(edges)[:, None]
    odds = np.exp(pooled)
    return odds / odds.sum(1, keepdims=True)


def blend(
    data: Path, scores: dict[str, np.ndarray], already_cut: bool = False
) -> Iterator[Labelled]:
    """Yield each scored text's words and tags."""
    schemes = (*SCHEMES, "name")
    tagger = Tagger(data, {scheme: scores[f"{scheme}_labels"].tolist() for scheme in schemes})
    lexicon = ChainMap(tagger.cedict, tagger.jieba)
    in_person = scores["name_labels"][scores["name"].argmax(1)] == "PER"
    end = 0
    for text in scores["texts"].tolist():
        units = units_of(text)
        rows = slice(end, end := end + len(units))
        spaces = {0, *accumulate(len(units_of(chunk)) for chunk in text.split())}
        found = (
            []
            if already_cut
            else blended_starts(units, scores["starts"][rows], in_person[rows], lexicon)
        )
        edges = {*apply_conventions(units, sorted({*spaces, *found}))}
        ordered = sorted(edges if already_cut else edges | spaces)
        words = ["".join(units[first:last]) for first, last in pairwise(ordered)]
        votes = {scheme: word_probabilities(scores[scheme][rows], ordered) for scheme in schemes}
        yield list(zip(words, tagger.tag(words, votes), strict=True))


def main(data: Path, work: Path, sources: list[str]) -> None:
    (work / "labelled").mkdir(exist_ok=True)
    for source in sources or sorted(folder.name for folder in (work / "scores").iterdir()):
        part = work / f"{source}.part"
        with part.open("w", encoding="utf-8") as output:
            for shard in sorted((work / "scores" / source).glob("*.npz")):
                for sentence in blend(data, dict(np.load(shard)), source.startswith("gold")):
                    print(*map("/".join, sentence), file=output)
        part.replace(work / f"labelled/{source}.txt")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
