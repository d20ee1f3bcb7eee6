"""Read the open data folder: labelled corpora, raw text and lexicons."""

import gzip
import hashlib
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import regex
from folds import fold

WRITTEN = Path(__file__).parent / "written"
EXCLUDED = Path(__file__).parent / "excluded.txt"
NAMED = {
    "gsd": "gsdsimp-train.iob2.gz",
    "pud": "uner-pud.iob2.gz",
    "weibo": "weibo-ner-train.jsonl.gz",
}
# How many of the commonest terms of each list are established. The last two have many phrases.
TERM_LISTS = dict.fromkeys(["IT", "animal", "car", "food", "medical"]) | {
    "law": 3000,
    "caijing": 800,
}

BRACKETS = {"-LSB-": "[", "-RSB-": "]", "-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}
SENTENCE = regex.compile(r".+?(?:[。！？；!?]+[”’」』）)]*|$)")
CLAUSE_RUN = regex.compile(r".{1,150}$|.{1,150}[，,、：;.\s](?!\d)|.{1,150}")
PLACE_SUFFIX = regex.compile(r"(?<=..)(?:省|市|县|区|镇|乡|街道|自治[区州县旗])$")
HAN = regex.compile(r"\p{Han}")


@dataclass
class Annotated:
    """A sentence's words, and one label a word under each scheme that it has."""

    words: list[str]
    labels: dict[str, list[str]] = field(default_factory=dict)


Span = tuple[int, int, str]


class Named(NamedTuple):
    text: str
    entities: list[Span]


def digest(line: str) -> str:
    return hashlib.sha256("".join(line.split()).encode()).hexdigest()[:10]


@cache
def _excluded() -> set[str]:
    return set(EXCLUDED.read_text().split())


def is_trainable(line: str) -> bool:
    """False for a line that shares a sentence with a test set: see overlap.py."""
    return digest(line) not in _excluded()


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


def read_records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_lines(path) if line]


def trainable_tables(path: Path) -> list[list[list[str]]]:
    return [rows for rows in read_tables(path) if is_trainable("".join(row[1] for row in rows))]


def spans_of(words: list[str], marks: list[str]) -> list[Span]:
    """The character spans that B- and I- marks on words stand for."""
    spans: list[Span] = []
    end = 0
    for word, mark in zip(words, marks, strict=True):
        end += len(word)
        if mark != "O":
            start = spans.pop()[0] if mark[0] == "I" and spans else end - len(word)
            spans.append((start, end - word.endswith(" "), mark[2:]))
    return spans


def read_named(data: Path, name: str) -> list[Named]:
    """The sentences of Universal NER or Weibo NER, with their annotators' entities."""
    path = data / "labelled" / NAMED[name]
    if name == "weibo":  # Its *.NOM labels are common nouns.
        return [
            Named(record["text"], [tuple(s) for s in record["entities"] if "." not in s[2]])
            for record in read_records(path)
            if is_trainable(record["text"])
        ]
    sentences = []
    for rows in trainable_tables(path):
        words = [row[1] + " " * (row[1].isascii() and row[1].isalpha()) for row in rows]
        sentences.append(Named("".join(words).rstrip(), spans_of(words, [row[2] for row in rows])))
    return sentences


def read_treebank(path: Path, scheme: str) -> list[Annotated]:
    def label(row: list[str]) -> str:
        if scheme == "xpos":
            return row[4]
        return "CLF" if "Clf" in row[5] else row[3]

    return [
        Annotated(["".join(row[1].split()) for row in rows], {scheme: list(map(label, rows))})
        for rows in trainable_tables(path)
    ]


def read_gsd(data: Path) -> list[Annotated]:
    """GSD's training words with their name labels, and XPOS where release 1.4 cuts alike."""

    def key(words: list[str]) -> tuple[str, ...]:
        return tuple("".join(HAN.findall(word)) for word in words)

    tagged = read_treebank(data / "labelled/gsd-train-r1.4.conllu.gz", "xpos")
    xpos = {key(sentence.words): sentence.labels for sentence in tagged}
    sentences = []
    for rows in trainable_tables(data / "labelled/gsd-train.iob2.gz"):
        words = ["".join(row[1].split()) for row in rows]
        names = {"name": [row[2] for row in rows]}
        sentences.append(Annotated(words, names | xpos.get(key(words), {})))
    return sentences


def read_standard(data: Path) -> dict[str, list[Annotated]]:
    """The corpora that follow Penn Chinese Treebank rules, which the default model adopts."""
    gcdt = [
        line.split()
        for line in read_lines(data / "labelled/gcdt.txt")
        if line and is_trainable(line)
    ]
    return {
        "gcdt": [Annotated([BRACKETS.get(word, word) for word in words]) for words in gcdt],
        "hk": read_treebank(data / "labelled/hk.conllu.gz", "upos"),
        "cfl": read_treebank(data / "labelled/cfl.conllu.gz", "upos"),
    }


def is_held_out(index: int) -> bool:
    """Whether the teacher skips this sentence: runs of 25, since neighbours share words."""
    return index // 25 % 14 == 7


def read_sentences(path: Path) -> list[str]:
    """Distinct, mostly Chinese sentences in a fixed random order."""
    pieces = (
        piece.strip()
        for line in filter(is_trainable, read_lines(path))
        for sentence in SENTENCE.findall(regex.sub(r"[\p{Cf}\p{Cc}\p{Zl}\p{Zp}]", " ", line))
        for piece in CLAUSE_RUN.findall(sentence)
    )
    sentences = [
        s for s in dict.fromkeys(pieces) if len(s) > 1 and len(HAN.findall(s)) * 3 > len(s)
    ]
    random.Random(0).shuffle(sentences)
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


@cache
def read_titles(data: Path, site: str) -> frozenset[str]:
    return frozenset(map(fold, read_lines(data / f"lexicons/{site}-titles.txt.gz")))


def read_thuocl(data: Path, name: str) -> list[str]:
    """Commonest first."""
    lines = read_lines(data / f"terms/thuocl/THUOCL_{name}.txt")
    return [line.split()[0] for line in lines if line]


@cache
def read_terms(data: Path) -> frozenset[str]:
    """The terms of some technical fields."""
    terms = (term for name, most in TERM_LISTS.items() for term in read_thuocl(data, name)[:most])
    return frozenset(term for term in terms if 3 <= len(term) <= 7)


@cache
def read_official_places(data: Path) -> frozenset[str]:
    """Provinces, cities, counties and towns, with and without their suffixes."""
    rows = (line.split("\t")[:4] for line in read_lines(data / "terms/places-villages.tsv.gz"))
    places = {fold(place) for row in rows for place in row}
    return frozenset(places | {PLACE_SUFFIX.sub("", place) for place in places})
