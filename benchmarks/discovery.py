"""What `adapt` does to each test set, given only that set's uncut text, and what it costs."""

import tempfile
from itertools import chain
from pathlib import Path

from corpora import read_tests, texts_of
from harness import data_folder, print_table, run_module

import hancut
from hancut.files.text import read_lines

LARGE_TEXT = 10_000_000


def report_accuracy(data: Path) -> None:
    rows = []
    for name, gold in read_tests(data).items():
        segmenter = hancut.Segmenter()
        before = hancut.evaluate(segmenter, gold, vocabulary=())
        words = segmenter.adapt(texts_of(gold))
        after = hancut.evaluate(segmenter, gold, vocabulary=())
        in_gold = {word for sentence in gold for word in sentence.words}.intersection(words)
        removed = 100 * (1 - after.crossing_words / before.crossing_words)
        crossing = before.crossing, after.crossing, removed
        f1 = 100 * before.f1, 100 * (after.f1 - before.f1)
        rows.append([name, len(words), len(in_gold), *crossing, *f1])
    measures = ["Crossing before", "after", "Removed %", "F1 before", "Change"]
    print_table(["Test set", "Words", "Gold words", *measures], rows)


def report_scale(folder: Path) -> None:
    """Time whole commands, on a tenth of the text and on all of it."""
    files = sorted(folder.glob("*.gz"), key=lambda file: file.name.startswith("law"))
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        raw, table = Path(scratch, "raw.txt"), Path(scratch, "words.tsv")
        for size in LARGE_TEXT // 10, LARGE_TEXT:
            characters = 0
            with raw.open("w", encoding="utf-8") as file:
                for line in chain.from_iterable(map(read_lines, files)):
                    characters += file.write(line + "\n")
                    if characters >= size:
                        break
            costs = run_module("hancut", "discover", raw, "-o", table)
            rows.append([f"{characters:,}", table.read_bytes().count(b"\n") - 1, *costs])
    print_table(["Characters", "Words", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    data = data_folder(__doc__)
    report_accuracy(data)
    report_scale(data / "open" / "text")
