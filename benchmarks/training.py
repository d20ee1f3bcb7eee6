"""`hancut train`: time, memory and F1 from scratch, and when fine-tuning the default model."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from corpora import LEXICONS, PEOPLES_DAILY, read_tests, word_f1
from harness import data_folder, print_table

import hancut
from hancut.corpus import write_corpus

FINE_TUNING = {"MSR": "research/msr-train-part.txt", "ZhuXian": "research/zhuxian-train.txt"}


def train(work: Path, *arguments: object) -> tuple[hancut.Segmenter, float, float]:
    """Run the command; return its model, seconds and peak MB."""
    output = work / "model.hancut"
    command = [sys.executable, "-m", "hancut", "train", "-o", output, *arguments]
    started = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        raise subprocess.CalledProcessError(status, command)
    return hancut.Segmenter(output), seconds, usage.ru_maxrss / 1024


def main(data: Path, work: Path) -> None:
    tests = read_tests(data)
    rows = []
    lexicons = [part for path in LEXICONS for part in ("--lexicon", data / path)]
    for name, options in {"alone": [], "with open lexicons": lexicons}.items():
        segmenter, *costs = train(work, data / PEOPLES_DAILY, *options)
        rows.append([f"People's Daily {name} → PKU", word_f1(segmenter.cut, tests["PKU"]), *costs])
    corpora = {name: hancut.read_corpus(data / path) for name, path in FINE_TUNING.items()}
    for name, sentences in corpora.items():
        write_corpus(sentences[:1000], work / "first.txt", "spaced")
        segmenter, *costs = train(work, work / "first.txt", "--from", "default")
        rows.append([f"default + 1,000 of {name}", word_f1(segmenter.cut, tests[name]), *costs])
    print_table(["", "Word F1", "Seconds", "Peak MB"], rows)

    def mean_f1(segmenter: hancut.Segmenter) -> float:
        return mean(word_f1(segmenter.cut, gold) for gold in tests.values())

    rows = []
    for name, sentences in corpora.items():
        wrong = [s for s in sentences if hancut.cut("".join(s.words)) != s.words][:20]
        write_corpus(wrong, work / "fixes.txt", "spaced")
        segmenter, *_ = train(work, work / "fixes.txt", "--from", "default")
        right = sum(segmenter.cut("".join(s.words)) == s.words for s in wrong)
        rows.append([name, right, mean_f1(segmenter) - mean_f1(hancut.Segmenter())])
    print_table(["20 corrected sentences of", "Right afterwards", "Change in mean F1"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(data_folder(__doc__), Path(temporary))
