"""Fine-tune the teacher: python train_teacher.py OPEN_DATA WORK. Resumes if interrupted."""

import random
import sys
import time
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

import corpora
import numpy as np
import torch
from corpora import Annotated
from network import STANDARDS, Reader, Teacher, batches
from torch.nn import functional
from treebank_model import TreebankModel
from units import units_of

BATCH_UNITS = 640
ENCODER_RATE, HEAD_RATE = 7e-5, 1e-3
UNKNOWN = -100
# Characters of raw text that the second teacher labels, for genres that the corpora lack.
RAW_SAMPLES = {
    "chat-lccc": 25_000,
    "reviews-asap": 20_000,
    "abstracts-csl": 20_000,
    "news-ntrex": 20_000,
    "dialogue-kdconv": 8_000,
    "recipes-howtocook": 7_000,
    "law": 8_000,
}
STANDARD_WEIGHTS = torch.tensor([1.0, 0.5, 0.5, 0.3])


@dataclass
class Example:
    units: list[str]
    starts: np.ndarray  # units by standards: 1, 0 or UNKNOWN
    labels: dict[str, list[str]]  # one a unit


def join_affixes(sentence: Annotated) -> list[str]:
    """GSD's words with suffixes and Chinese personal names joined, as the Treebank has them."""
    words: list[str] = []
    rows = zip(sentence.words, sentence.labels["xpos"], sentence.labels["name"], strict=True)
    for word, xpos, name in rows:
        suffix = xpos.startswith("SF") and words and words[-1].isalnum()
        given_name = name == "I-PER" and len(words[-1]) == 1 and words[-1].isalpha()
        if suffix or given_name:
            words[-1] += word
        else:
            words.append(word)
    return words


def make_example(
    sentence: Annotated, cuts: dict[str, list[str]], tagged: list[str], second: TreebankModel
) -> Example:
    units = units_of(" ".join(sentence.words))
    offsets = [0, *accumulate(map(len, units))][:-1]

    def spread(words: list[str], labels: list[str]) -> list[str]:
        by_character = [label for word, label in zip(words, labels, strict=True) for _ in word]
        return [by_character[offset].split("-")[-1] for offset in offsets]

    starts = np.full((len(units), len(STANDARDS)), UNKNOWN, np.float32)
    for standard, words in cuts.items():
        starts[:, STANDARDS.index(standard)] = np.isin(offsets, [0, *accumulate(map(len, words))])
    labels = {scheme: spread(sentence.words, tags) for scheme, tags in sentence.labels.items()}
    (probabilities,) = second.tag_probabilities([tagged])
    labels["ctb"] = spread(tagged, [second.tags[best] for best in probabilities.argmax(1)])
    return Example(units, starts, labels)


def make_epochs(data: Path) -> list[list[Example]]:
    """Three passes over the adopted standard, each with a share of everything else."""
    second = TreebankModel()
    standard = [
        make_example(
            s, {"ctb": s.words, "ontonotes": second.cut("".join(s.words))}, s.words, second
        )
        for sentences in corpora.read_standard(data).values()
        for index, s in enumerate(sentences)
        if not corpora.is_held_out(index)
    ]
    finer = []
    for s in corpora.read_gsd(data):
        cuts = {"gsd": s.words} | ({"gsd_joined": join_affixes(s)} if "xpos" in s.labels else {})
        finer.append(make_example(s, cuts, cuts.get("gsd_joined", s.words), second))
    for s in corpora.read_treebank(data / "labelled/pud.conllu.gz", "xpos"):
        finer.append(make_example(s, {"gsd": s.words}, s.words, second))
    raw = []
    for name, characters in RAW_SAMPLES.items():
        for text in corpora.read_sentences(data / f"text/{name}.txt.gz", characters):
            words = second.cut(text)
            raw.append(make_example(Annotated(words), {"ontonotes": words}, words, second))
    return [standard + finer[part % 2 :: 2] + raw[part::3] for part in range(3)]


def loss_of(teacher: Teacher, reader: Reader, examples: list[Example]) -> torch.Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        logits = teacher(*reader.batch([example.units for example in examples]))
    loss = torch.zeros(())
    for row, example in enumerate(examples):
        count = len(example.units)
        starts = torch.from_numpy(example.starts)
        loss += 2 * functional.binary_cross_entropy_with_logits(
            logits["starts"][row, :count].float(),
            starts.clamp(min=0),
            (starts != UNKNOWN) * STANDARD_WEIGHTS,
            reduction="sum",
        )
        for scheme, labels in example.labels.items():
            target = torch.tensor([teacher.schemes[scheme].index(label) for label in labels])
            scores = logits[scheme][row, :count].float()
            loss += 0.3 * functional.cross_entropy(scores, target, reduction="sum")
    return loss / BATCH_UNITS


def train(data: Path, work: Path) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    shuffler = random.Random(0)
    epochs = make_epochs(data)
    steps: list[list[Example]] = []
    seen: dict[str, set[str]] = {}
    for examples in epochs:
        shuffler.shuffle(examples)
        groups = list(batches([len(example.units) for example in examples], BATCH_UNITS))
        shuffler.shuffle(groups)
        steps += [[examples[index] for index in group] for group in groups]
        for example in examples:
            for scheme, labels in example.labels.items():
                seen.setdefault(scheme, set()).update(labels)
    teacher = Teacher({scheme: sorted(labels) for scheme, labels in seen.items()}).train()
    reader = Reader(data)
    heads = [p for m in (teacher.lexicon, teacher.boundaries, teacher.tags) for p in m.parameters()]
    optimizer = torch.optim.AdamW(
        [{"params": teacher.upper.parameters()}, {"params": heads}], fused=True
    )
    checkpoint, done = work / "checkpoint.pt", 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        teacher.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for step in range(done, len(steps)):
        scale = min((step + 1) / 50, 1 - step / len(steps))
        for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, HEAD_RATE), strict=True):
            group["lr"] = rate * scale
        loss = loss_of(teacher, reader, steps[step])
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        if step % 20 == 0:
            print(
                f"{time.strftime('%X')} step {step}/{len(steps)} loss {loss.item():.3f}", flush=True
            )
        if step % 100 == 99:
            state = (step + 1, teacher.state_dict(), optimizer.state_dict())
            torch.save(state, work / "checkpoint.part")
            (work / "checkpoint.part").replace(checkpoint)
    torch.save((teacher.schemes, teacher.state_dict()), work / "teacher.pt")


if __name__ == "__main__":
    train(Path(sys.argv[1]), Path(sys.argv[2]))
