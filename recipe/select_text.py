"""Choose the sentences worth the teacher's time: python select_text.py OPEN_DATA WORK."""

import sys
from collections.abc import Iterator
from pathlib import Path

import corpora
from folds import fold

# A sentence is kept if this share of its character triples is new, which drops boilerplate.
LEAST_NOVELTY = 0.3
# These would drown the other sources. The limits are in characters.
LIMITS = {
    "fiction-ming-qing": 1_800_000,
    "government-reports": 600_000,
    "law": 600_000,
    "manual-python": 350_000,
    "medical-qa": 800_000,
    "news-tainan-traditional": 1_200_000,
    "news-taiwan-president-traditional": 1_400_000,
    "speech-taiwan-traditional": 600_000,
}


def novel(sentences: list[str], seen: set[str], characters: int) -> Iterator[str]:
    for sentence in sentences:
        text = fold(sentence)
        triples = {text[start : start + 3] for start in range(len(text) - 2)}
        if len(triples - seen) >= LEAST_NOVELTY * len(triples):
            seen |= triples
            yield sentence
            if (characters := characters - len(sentence)) < 0:
                return


def main(data: Path, work: Path) -> None:
    texts = {
        f"gold-{name}": [" ".join(sentence.words) for sentence in sentences]
        for name, sentences in corpora.read_standard(data).items()
    }
    texts |= {
        f"named-{name}": [s.text for s in corpora.read_named(data, name)] for name in corpora.NAMED
    }
    texts |= {f"written-{p.stem}": corpora.read_sentences(p) for p in corpora.WRITTEN.glob("*.txt")}
    seen: set[str] = set()
    # The small sources go first, so that the large ones lose what the two share.
    for path in sorted(data.glob("text/*.txt.gz"), key=lambda path: path.stat().st_size):
        name = path.name.removesuffix(".txt.gz")
        texts[name] = list(novel(corpora.read_sentences(path), seen, LIMITS.get(name, sys.maxsize)))
    (work / "text").mkdir(parents=True, exist_ok=True)
    for name, lines in texts.items():
        (work / f"text/{name}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
        print(f"{name}: {sum(map(len, lines)):,} characters")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
