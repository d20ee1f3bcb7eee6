"""Fine-tune the teacher: python train_teacher.py OPEN_DATA WORK. Resumes if interrupted."""

import pickle
import random
import sys
import time
from pathlib import Path

import torch
from examples import UNKNOWN, Example
from network import Reader, Teacher, batches
from torch.nn import functional

BATCH_UNITS = 800
ENCODER_RATE, HEAD_RATE = 8e-5, 1e-3
STANDARD_WEIGHTS = torch.tensor([1.0, 0.5, 0.5, 0.3, 0.3])
ENTITY_WEIGHT = 1.5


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
        states = logits["entities"][row, :count].float().log_softmax(1)
        allowed = states.masked_fill(~torch.from_numpy(example.entities), -torch.inf)
        loss -= ENTITY_WEIGHT * allowed.logsumexp(1).sum()
        for scheme, labels in example.labels.items():
            target = torch.tensor([teacher.schemes[scheme].index(label) for label in labels])
            scores = logits[scheme][row, :count].float()
            loss += 0.3 * functional.cross_entropy(scores, target, reduction="sum")
    return loss / BATCH_UNITS


def train(data: Path, work: Path) -> None:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    epochs = pickle.loads((work / "examples.pickle").read_bytes())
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
    layers = (teacher.lexicon, teacher.boundaries, teacher.entities, teacher.tags)
    heads = [parameter for layer in layers for parameter in layer.parameters()]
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
        if step % 200 == 199:
            state = (step + 1, teacher.state_dict(), optimizer.state_dict())
            torch.save(state, work / "checkpoint.part")
            (work / "checkpoint.part").replace(checkpoint)
    torch.save((teacher.schemes, teacher.state_dict()), work / "teacher.pt")


if __name__ == "__main__":
    train(Path(sys.argv[1]), Path(sys.argv[2]))
