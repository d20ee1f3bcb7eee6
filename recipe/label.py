"""Score WORK/text with the teacher: python label.py OPEN_DATA WORK [SOURCE...].

Scores are kept under WORK/scores, a shard a file, so that the work can be resumed, shared between
processes and blended again without the teacher.
"""

import fcntl
import sys
import time
from pathlib import Path

import corpora
import numpy as np
import torch
from network import Reader, Teacher, batches
from units import units_of

SHARD_SENTENCES = 2000
BATCH_UNITS = 768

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


def save(path: Path, scores: Scores) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_suffix(".part").open("wb") as file:
        np.savez(file, **scores)
    path.with_suffix(".part").replace(path)


def shards(work: Path, sources: list[str]) -> list[tuple[Path, list[str]]]:
    """All sources advance together, so that a run cut short has the same mixture as a whole one."""
    found = []
    for source in sources or sorted(path.stem for path in work.glob("text/*.txt")):
        texts = corpora.read_lines(work / f"text/{source}.txt")
        for number, first in enumerate(range(0, len(texts), SHARD_SENTENCES)):
            path = work / f"scores/{source}/{number:03}.npz"
            found.append((first / len(texts), path, texts[first : first + SHARD_SENTENCES]))
    return [(path, texts) for _, path, texts in sorted(found)]


def main(data: Path, work: Path, sources: list[str]) -> None:
    teacher, reader = load_teacher(work), Reader(data)
    for path, texts in shards(work, sources):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.with_suffix(".lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            if not path.exists():
                save(path, score(teacher, reader, texts))
                print(time.strftime("%X"), path, sum(map(len, texts)), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
