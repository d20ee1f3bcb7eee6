"""Baidu's LAC as a teacher: python lac_model.py TEXTS OUTPUT, in LAC's own environment.

Each line of TEXTS gives a line of JSON with its words and its entities.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

BATCH_LINES = 200
LABELS = {"PER": "PER", "nr": "PER", "LOC": "LOC", "ns": "LOC", "ORG": "ORG", "nt": "ORG"}


def open_lac(mode: str):
    """LAC 2.1.2 was written for the names that PaddlePaddle had before 2.6."""
    import paddle.base

    sys.modules["paddle.fluid"] = paddle.fluid = paddle.base
    sys.modules["paddle.fluid.core"] = paddle.base.core
    from LAC import LAC

    return LAC(mode=mode)


def entities_of(words: list[str], tags: list[str]) -> Iterator[tuple[int, int, str]]:
    end = 0
    for word, tag in zip(words, tags, strict=True):
        end += len(word)
        if tag in LABELS:
            yield end - len(word), end, LABELS[tag]


def main(source: Path, output: Path) -> None:
    texts = source.read_text("utf-8").splitlines()
    cutter, tagger = open_lac("seg"), open_lac("lac")
    with output.open("w", encoding="utf-8") as file:
        for first in range(0, len(texts), BATCH_LINES):
            batch = texts[first : first + BATCH_LINES]
            for words, tagged in zip(cutter.run(batch), tagger.run(batch), strict=True):
                record = {"words": words, "entities": list(entities_of(*tagged))}
                print(json.dumps(record, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
