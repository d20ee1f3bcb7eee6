"""`hancut count` on a large file, beside a jieba loop with a Counter on a sample of it."""

import argparse
import random
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import jieba
from harness import print_table, run_module

import hancut
from hancut.files.text import read_lines

SAMPLE_BYTES = 5_000_000


def shuffled_lines(data: Path) -> list[bytes]:
    """All the open texts, about 100 MB, mixed so that any stretch is a fair sample."""
    paths = sorted((data / "open/text").iterdir())
    lines = [f"{line}\n".encode() for path in paths for line in read_lines(path)]
    random.Random(0).shuffle(lines)
    return lines


def write(path: Path, lines: list[bytes], size: float) -> float:
    """Repeat the lines until the file has that many bytes, and return its megabytes."""
    endless = cycle(lines)
    with path.open("wb") as file:
        while file.tell() < size:
            file.writelines(islice(endless, 100))
        return file.tell() / 1e6


def jieba_seconds(path: Path) -> float:
    """Not counting the loading of its dictionary."""
    jieba.initialize()
    stop_words = hancut.load_stop_words()
    counts: Counter[str] = Counter()
    started = time.perf_counter()
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            counts.update(word for word in jieba.cut(line) if word not in stop_words)
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds open/")
    parser.add_argument("--megabytes", type=float, default=100, help="the size of the file")
    options = parser.parse_args()
    lines = shuffled_lines(options.data)
    with TemporaryDirectory() as folder:
        whole, sample = Path(folder, "whole.txt"), Path(folder, "sample.txt")
        size = write(whole, lines, options.megabytes * 1e6)
        sample_size = write(sample, lines, min(SAMPLE_BYTES, size * 1e6 / 10))
        peer = jieba_seconds(sample) * size / sample_size
        rows = [[f"jieba, scaled up from {sample_size:.0f} MB", peer, size / peer, 1.0, ""]]
        for flags in [], ["--threads", "1"], ["--fine"]:
            seconds, peak = run_module("hancut", "count", whole, *flags)
            name = " ".join(["hancut count", *flags])
            rows.append([name, seconds, size / seconds, peer / seconds, round(peak)])
    print_table([f"{size:,.0f} MB", "Seconds", "MB a second", "Ratio", "Peak MB"], rows)


if __name__ == "__main__":
    main()
