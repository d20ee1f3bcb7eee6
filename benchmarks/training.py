"""`hancut train`: time, memory and F1 from scratch, and when fine-tuning the default model."""

import tempfile
from pathlib import Path
from statistics import mean

from corpora import LEXICONS, MSR_TRAIN, PEOPLES_DAILY, ZHUXIAN_TRAIN, read_tests, word_f1
from harness import data_folder, print_table, run_module

import hancut
from hancut.corpus import write_corpus

FINE_TUNING = {"MSR": MSR_TRAIN, "ZhuXian": ZHUXIAN_TRAIN}


def train(work: Path, *arguments: str | Path) -> tuple[hancut.Segmenter, float, float]:
    """Run the command; return its model, seconds and peak MB."""
    output = work / "model.hancut"
    seconds, peak = run_module("hancut", "train", "-o", output, *arguments)
    return hancut.Segmenter(output), seconds, peak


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
