"""How well confidence is calibrated and finds errors."""

from itertools import chain
from pathlib import Path

import numpy as np
from corpora import PEOPLES_DAILY, TESTS, texts_of
from harness import data_folder, print_table, race

import hancut
from hancut.calibration import judge
from hancut.kernels.decode.posteriors import word_confidences

HELD_OUT_LINES = 1500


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


if __name__ == "__main__":
    report_confidence(data_folder(__doc__))
