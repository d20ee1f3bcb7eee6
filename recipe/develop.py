"""Score a model on development text: python develop.py DATA [MODEL].

DATA holds open/ and research/. The recipe's settings were chosen by these figures. No test file is
read, and nothing here feeds the model.
"""

import sys
from pathlib import Path

import corpora

import hancut
from hancut.corpus.entities import read_entities
from hancut.sentence import Named

RESUME_LABELS = {"NAME": "PER", "LOC": "LOC", "ORG": "ORG"}


def word_sets(data: Path) -> dict[str, list[hancut.Sentence]]:
    news = hancut.read_corpus(data / "research/peoples-daily-199801.txt.gz")
    return {
        "People's Daily": news[: len(news) * 9 // 10 : 4],
        "MSR": hancut.read_corpus(data / "research/msr-train-part.txt"),
        "ZhuXian": hancut.read_corpus(data / "research/zhuxian-train.txt"),
        "GSDSimp": hancut.read_corpus(data / "open/labelled/gsdsimp-dev.conllu"),
    }


def entity_sets(data: Path) -> dict[str, list[Named]]:
    resumes = corpora.read_records(data / "research/names/resume-train.jsonl.gz")
    return {
        "MSRA": read_entities(data / "research/names/msra-train-part.jsonl.gz"),
        "UNER": read_entities(data / "open/labelled/uner-gsdsimp-dev.iob2.gz"),
        "Resume": [
            Named(
                r["text"],
                [(a, b, RESUME_LABELS[c]) for a, b, c in r["entities"] if c in RESUME_LABELS],
            )
            for r in resumes
        ],
    }


def main(data: Path, model: str = "default") -> None:
    fine, coarse, sets = (
        hancut.Segmenter(model),
        hancut.Segmenter(model, coarse=True),
        word_sets(data),
    )
    runs = [(name, fine, gold) for name, gold in sets.items()] + [
        ("MSR, coarse", coarse, sets["MSR"])
    ]
    for name, segmenter, gold in runs:
        scores = hancut.evaluate(segmenter, gold, vocabulary=())
        print(f"{name}: word F1 {100 * scores.f1:.2f}, crossing {scores.crossing:.2f}")
    for name, named in entity_sets(data).items():
        print(f"{name}: entity F1 {100 * hancut.evaluate_entities(fine, named).f1:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
