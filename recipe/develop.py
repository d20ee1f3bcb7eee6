"""Score the teacher on development text: python develop.py DATA WORK.

DATA holds open/ and research/. No test file is read, and nothing here feeds the model.
"""

import random
import sys
from itertools import accumulate, pairwise
from pathlib import Path

import corpora
import label
import numpy as np
from blend import Labelled, blend
from network import Reader

sys.path.append(str(Path(__file__).parents[1] / "benchmarks"))
from coarse_tags import from_ictclas, from_treebank

CLASS_OF_TAG = {"peoples-daily": from_ictclas, "zhuxian": from_treebank}
LONGEST_SENTENCE = 250


def sample(lines: list[str], characters: int, separator: str | None = None) -> list[Labelled]:
    sentences = [
        [tuple(token.rsplit(separator, 1)) if separator else (token, "") for token in line.split()]
        for line in lines
    ]
    random.Random(0).shuffle(sentences)
    chosen = []
    for sentence in sentences:
        length = sum(len(word) for word, _ in sentence)
        if characters >= 0 and 0 < length < LONGEST_SENTENCE:
            chosen.append(sentence)
            characters -= length
    return chosen


def development_sets(data: Path) -> dict[str, list[Labelled]]:
    news = corpora.read_lines(data / "research/peoples-daily-199801.txt.gz")
    news = "\n".join(news[: len(news) * 9 // 10]).replace("。/w", "。/w\n").split("\n")
    gsd = corpora.read_tables(data / "open/labelled/gsdsimp-dev.conllu")
    return {
        "peoples-daily": sample(news, 35_000, "/"),
        "msr": sample(corpora.read_lines(data / "research/msr-train-part.txt"), 25_000),
        "zhuxian": sample(corpora.read_lines(data / "research/zhuxian-train.txt"), 25_000, "_"),
        "gsdsimp": [[(row[1], "") for row in rows] for rows in gsd],
        "held-out": [
            [(word, "") for word in sentence.words]
            for corpus in corpora.read_standard(data / "open").values()
            for index, sentence in enumerate(corpus)
            if corpora.is_held_out(index)
        ],
    }


def spans(sentences: list[Labelled]) -> dict[tuple[int, int], str]:
    tokens = [token for sentence in sentences for token in sentence]
    offsets = pairwise([0, *accumulate(len(word) for word, _ in tokens)])
    return dict(zip(offsets, (tag for _, tag in tokens), strict=True))


def main(data: Path, work: Path) -> None:
    for name, sentences in development_sets(data).items():
        path = work / f"development/{name}.npz"
        if not path.exists():
            texts = ["".join(word for word, _ in sentence) for sentence in sentences]
            label.save(path, label.score(label.load_teacher(work), Reader(data / "open"), texts))
        gold, found = spans(sentences), spans(list(blend(data / "open", dict(np.load(path)))))
        shared, total = gold.keys() & found.keys(), len(gold) + len(found)
        print(f"{name}: word F1 {200 * len(shared) / total:.1f}")
        if class_of := CLASS_OF_TAG.get(name):
            agreed = sum(class_of(gold[span]) == from_ictclas(found[span]) for span in shared)
            print(f"{name}: word and coarse tag F1 {200 * agreed / total:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
