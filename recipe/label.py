"""Score text with the teacher: python label.py OPEN_DATA WORK SOURCE...

Scores are kept under WORK/scores, a shard a file, so that the work can be resumed, shared between
processes and blended again without the teacher.
"""

import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import corpora
import numpy as np
import torch
from network import Reader, Teacher, batches
from units import units_of

SHARD_SENTENCES = 3000
BATCH_UNITS = 768
# These would drown the other sources. The limits are in characters.
SAMPLED = {"law": 450_000, "manual-python": 300_000, "dialogue-crosswoz": 120_000}

Scores = dict[str, np.ndarray]


def load_teacher(work: Path) -> Teacher:
    """The trained teacher, with 8-bit encoder weights for speed."""
    torch.set_num_threads(1)
    schemes, weights = torch.load(work / "teacher.pt")
    teacher = Teacher(schemes).eval()
    teacher.load_state_dict(weights)
    torch.backends.quantized.engine = "onednn"
    quantization = torch.ao.quantization
    layers = dict.fromkeys(("lower", "upper"), quantization.per_channel_dynamic_qconfig)
    return quantization.quantize_dynamic(teacher, layers)


@torch.inference_mode()
def score(teacher: Teacher, reader: Reader, texts: list[str]) -> Scores:
    """The texts, and each head's logits for all their units, end to end."""
    sentences = list(map(units_of, texts))
    rows: list[Scores] = [{} for _ in texts]
    for group in batches(list(map(len, sentences)), BATCH_UNITS):
        for head, logits in teacher(*reader.batch([sentences[i] for i in group])).items():
            for index, row in zip(group, logits.half().numpy(), strict=True):
                rows[index][head] = row[: len(sentences[index])]
    heads = {head: np.concatenate([row[head] for row in rows]) for head in rows[0]}
    names = {f"{scheme}_labels": np.array(labels) for scheme, labels in teacher.schemes.items()}
    return {"texts": np.array(texts)} | heads | names


def texts_of(source: str, data: Path, work: Path) -> list[str]:
    kind, _, name = source.partition("-")
    if kind == "gold":
        return [" ".join(sentence.words) for sentence in corpora.read_standard(data)[name]]
    if kind == "treebank":
        path = "pud.conllu.gz" if name == "pud" else f"{name}-train.iob2.gz"
        tables = corpora.read_tables(data / "labelled" / path)
        return ["".join(row[1] + " " * row[1].isascii() for row in rows) for rows in tables]
    if kind == "written":
        return corpora.read_sentences(Path(__file__).parent / f"written/{name}.txt")
    if kind == "built":
        return corpora.read_lines(work / f"built/{name}.txt")
    return corpora.read_sentences(data / f"text/{source}.txt.gz", SAMPLED.get(source))


def unscored_shards(source: str, data: Path, work: Path) -> Iterator[tuple[Path, list[str]]]:
    texts = texts_of(source, data, work)
    for number, first in enumerate(range(0, len(texts), SHARD_SENTENCES)):
        path = work / f"scores/{source}/{number:03}.npz"
        if not path.exists():
            yield path, texts[first : first + SHARD_SENTENCES]


def save(path: Path, scores: Scores) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".part").open("wb") as file:
        np.savez(file, **scores)
    path.with_suffix(".part").replace(path)


def main(data: Path, work: Path, sources: list[str]) -> None:
    teacher, reader = load_teacher(work), Reader(data)
    # Sources take turns, so that a run cut short is still varied.
    for turn in zip_longest(*(unscored_shards(source, data, work) for source in sources)):
        for path, texts in filter(None, turn):
            save(path, score(teacher, reader, texts))
            print(path, flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
