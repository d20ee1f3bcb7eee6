"""How well discovery finds words."""

import tempfile
from itertools import chain
from pathlib import Path

from corpora import TESTS, ZHUXIAN_TRAIN, texts_of
from harness import data_folder, print_table, run_module

import hancut
from hancut.discovery import discover
from hancut.files.text import read_lines

LARGE_TEXT = 10_000_000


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
