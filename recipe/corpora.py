"""Read the open data folder: hand-labelled corpora, raw text and lexicons."""

import gzip
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import regex
from folds import fold

BRACKETS = {"-LSB-": "[", "-RSB-": "]", "-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
SENTENCE = regex.compile(r".+?(?:[。！？；!?]+[”’」』）)]*|$)")
CLAUSE_RUN = regex.compile(r".{1,150}$|.{1,150}[，,、：;.\s](?!\d)|.{1,150}")
HAN = regex.compile(r"\p{Han}")


@dataclass
class Annotated:
    """A sentence's words, and one label a word under each scheme that it has."""

    words: list[str]
    labels: dict[str, list[str]] = field(default_factory=dict)


def read_lines(path: Path) -> list[str]:
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8-sig") as lines:
        return [line.strip() for line in lines]


def read_tables(path: Path) -> Iterator[list[list[str]]]:
    """Yield the token rows of each sentence in a CoNLL file."""
    for block in "\n".join(read_lines(path)).split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        if rows := [row for row in rows if row[0].isdigit()]:
            yield rows


def read_treebank(path: Path, scheme: str) -> list[Annotated]:
    def label(row: list[str]) -> str:
        if scheme == "xpos":
            return row[4]
        return "CLF" if "Clf" in row[5] else row[3]

    return [
        Annotated(["".join(row[1].split()) for row in rows], {scheme: list(map(label, rows))})
        for rows in read_tables(path)
    ]


def read_gsd(data: Path) -> list[Annotated]:
    """GSD's training words with their name labels, and XPOS where release 1.4 cuts alike."""

    def key(words: list[str]) -> tuple[str, ...]:
        return tuple("".join(HAN.findall(word)) for word in words)

    tagged = read_treebank(data / "labelled/gsd-train-r1.4.conllu.gz", "xpos")
    xpos = {key(sentence.words): sentence.labels for sentence in tagged}
    sentences = []
    for rows in read_tables(data / "labelled/gsd-train.iob2.gz"):
        words = ["".join(row[1].split()) for row in rows]
        names = {"name": [row[2] for row in rows]}
        sentences.append(Annotated(words, names | xpos.get(key(words), {})))
    return sentences


def read_standard(data: Path) -> dict[str, list[Annotated]]:
    """The corpora that follow Penn Chinese Treebank rules, which the default model adopts."""
    gcdt = [line.split() for line in read_lines(data / "labelled/gcdt.txt") if line]
    return {
        "gcdt": [Annotated([BRACKETS.get(word, word) for word in words]) for words in gcdt],
        "hk": read_treebank(data / "labelled/hk.conllu.gz", "upos"),
        "cfl": read_treebank(data / "labelled/cfl.conllu.gz", "upos"),
    }


def is_held_out(index: int) -> bool:
    """Whether the teacher skips this sentence: runs of 25, since neighbours share words."""
    return index // 25 % 14 == 7


def read_sentences(path: Path, characters: int | None = None) -> list[str]:
    """Distinct, mostly Chinese sentences in a fixed random order, up to a number of characters."""
    pieces = (
        piece.strip()
        for line in read_lines(path)
        for sentence in SENTENCE.findall(regex.sub(r"[\p{Cf}\p{Cc}]", " ", line))
        for piece in CLAUSE_RUN.findall(sentence)
    )
    sentences = [
        s for s in dict.fromkeys(pieces) if len(s) > 1 and len(HAN.findall(s)) * 3 > len(s)
    ]
    random.Random(0).shuffle(sentences)
    total = 0
    for count, sentence in enumerate(sentences):
        total += len(sentence)
        if characters and total > characters:
            return sentences[:count]
    return sentences


@cache
def read_jieba(data: Path) -> dict[str, tuple[int, str]]:
    """Each folded word's count and tag."""
    rows = (line.split() for line in read_lines(data / "lexicons/jieba-dict.txt.gz"))
    return dict(sorted(((fold(w), (int(n), tag)) for w, n, tag in rows), key=lambda item: item[1]))


@cache
def read_cedict(data: Path) -> dict[str, str]:
    """Each folded word's readings and glosses."""
    entries: dict[str, str] = {}
    for line in read_lines(data / "lexicons/cc-cedict.txt.gz"):
        if line and not line.startswith("#"):
            _, simplified, rest = line.split(" ", 2)
            entries[fold(simplified)] = entries.get(fold(simplified), "") + rest
    return entries
