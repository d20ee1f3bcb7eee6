"""How well confidence is calibrated and finds errors, and how well discovery finds words."""

import tempfile
from itertools import chain
from pathlib import Path

import numpy as np
from corpora import PEOPLES_DAILY, TESTS, ZHUXIAN_TRAIN, texts_of
from harness import data_folder, print_table, race, run_module

import hancut
from hancut.calibration import judge
from hancut.discovery import discover
from hancut.files.text import read_lines
from hancut.kernels.decode.posteriors import word_confidences

HELD_OUT_LINES = 1500
LARGE_TEXT = 10_000_000


def confidence_row(segmenter: hancut.Segmenter, gold: list[hancut.Sentence]) -> list[float]:
    texts = texts_of(gold)
    right = np.fromiter(chain.from_iterable(judge(segmenter, sentence) for sentence in gold), bool)
    confidence = np.concatenate([word_confidences(segmenter, text) for text in texts])
    bins = np.minimum(confidence * 10, 9).astype(int)
    calibration_error = np.abs(np.bincount(bins, confidence - right)).sum() / len(right)
    doubted = np.argsort(confidence, kind="stable")[: len(right) // 10]
    seconds = race(
        {
            "cut": lambda: [segmenter.cut(text) for text in texts],
            "confidence": lambda: [word_confidences(segmenter, text) for text in texts],
        }
    )
    shares = right.mean(), calibration_error, (~right[doubted]).sum() / (~right).sum()
    return [*(100 * float(share) for share in shares), seconds["confidence"] / seconds["cut"]]


def report_confidence(data: Path) -> None:
    daily = hancut.read_corpus(data / PEOPLES_DAILY)
    training, held_out = daily[:-HELD_OUT_LINES], daily[-HELD_OUT_LINES:]
    pku = hancut.read_corpus(data / TESTS["PKU"])
    rows = []
    for method in "perceptron", "hmm":
        segmenter = hancut.Segmenter(hancut.train(training, method))
        for name, gold in ("its last 1,500 lines", held_out), ("PKU test", pku):
            rows.append([f"People's Daily, {method}", name, *confidence_row(segmenter, gold)])
    zhuxian = hancut.read_corpus(data / TESTS["ZhuXian"])
    rows.append(["default", "ZhuXian test", *confidence_row(hancut.Segmenter(), zhuxian)])
    measures = ["Right %", "Calibration error %", "Errors in lowest tenth %", "Time / cut's"]
    print_table(["Model", "Text", *measures], rows)


def report_discovery(data: Path) -> None:
    train, test = (hancut.read_corpus(data / path) for path in (ZHUXIAN_TRAIN, TESTS["ZhuXian"]))
    model = hancut.Model.load()
    before = hancut.evaluate(hancut.Segmenter(), test, vocabulary=())
    rows = []
    for name, source in ("test", test), ("train + test", train + test):
        words = [new.word for new in discover(hancut.Segmenter(), texts_of(source))]
        gold = {word for sentence in source for word in sentence.words}
        lacking = [w for w in gold if len(w) > 1 and model.fold(w) not in model.vocabulary()]
        after, ideal = (
            hancut.evaluate(hancut.Segmenter(user_words=listed), test, vocabulary=())
            for listed in (words, lacking)
        )
        # An error is a gold word that was not found.
        removed = [100 * (r.recall - before.recall) / (1 - before.recall) for r in (after, ideal)]
        hits = len(gold.intersection(words[:100]))
        rows.append([name, len(words), hits, 100 * before.f1, 100 * after.f1, *removed])
    measures = ["Gold in top 100", "Test F1 before", "after", "Errors removed %"]
    measures.append("by all gold words that the model lacks")
    print_table(["ZhuXian text", "Words", *measures], rows)


def report_scale(folder: Path) -> None:
    """Time the whole command."""
    with tempfile.TemporaryDirectory() as scratch:
        raw, characters = Path(scratch, "raw.txt"), 0
        files = sorted(folder.glob("*.gz"), key=lambda file: file.name.startswith("law"))
        with raw.open("w", encoding="utf-8") as file:
            for line in chain.from_iterable(map(read_lines, files)):
                characters += file.write(line + "\n")
                if characters >= LARGE_TEXT:
                    break
        table = Path(scratch, "words.tsv")
        costs = run_module("hancut", "discover", raw, "-o", table)
        row = [f"{characters:,}", table.read_bytes().count(b"\n") - 1, *costs]
    print_table(["Characters", "Words", "Seconds", "Peak MB"], [row])


if __name__ == "__main__":
    data = data_folder(__doc__)
    report_scale(data / "open" / "text")
    report_discovery(data)
    report_confidence(data)
