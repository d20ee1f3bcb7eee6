"""Gather what the teacher learns from: python make_examples.py OPEN_DATA WORK LAC_PYTHON."""

import pickle
import subprocess
import sys
from itertools import accumulate, takewhile
from pathlib import Path

import corpora
import lac_model
from corpora import Annotated, Named
from examples import Example
from folds import fold
from treebank_model import TreebankModel

EPOCHS = 3
# Thousands of characters of raw text for spaCy and LAC to label, in genres that the corpora lack.
RAW_SAMPLES = {
    "abstracts-csl": 20,
    "addresses-crosswoz": 4,
    "chat-lccc": 20,
    "dialogue-kdconv": 15,
    "fiction-ming-qing": 30,
    "fiction-republican": 20,
    "finance-disc": 25,
    "finance-fineva": 25,
    "government-reports": 10,
    "law": 8,
    "medical-qa": 10,
    "news-ntrex": 20,
    "news-tainan-traditional": 15,
    "news-taiwan-president-traditional": 25,
    "news-uhgeval": 130,
    "recipes-howtocook": 7,
    "reviews-asap": 20,
    "wiki-sentences-cpp": 25,
}


def join_affixes(sentence: Annotated) -> list[str]:
    """GSD's words with suffixes and Chinese personal names joined, as the Treebank has them."""
    words: list[str] = []
    rows = zip(sentence.words, sentence.labels["xpos"], sentence.labels["name"], strict=True)
    for word, xpos, name in rows:
        suffix = xpos.startswith("SF") and words and words[-1].isalnum()
        given_name = name == "I-PER" and len(words[-1]) == 1 and words[-1].isalpha()
        if suffix or given_name:
            words[-1] += word
        else:
            words.append(word)
    return words


def from_words(sentence: Annotated, cuts: dict[str, list[str]]) -> Example:
    example = Example.of(" ".join(sentence.words))
    for standard, words in cuts.items():
        example.set_words(standard, words)
    for scheme, tags in sentence.labels.items():
        if scheme == "name":
            example.set_entities(corpora.spans_of(sentence.words, tags))
        else:
            example.set_tags(scheme, sentence.words, tags)
    return example


def from_entities(sentence: Named) -> Example:
    def packed(offset: int) -> int:
        return len("".join(sentence.text[:offset].split()))

    example = Example.of(sentence.text)
    example.set_entities([(packed(a), packed(b), label) for a, b, label in sentence.entities])
    return example


def add_treebank_tags(tagged: list[tuple[Example, list[str]]], second: TreebankModel) -> None:
    probabilities = second.tag_probabilities(words for _, words in tagged)
    for (example, words), rows in zip(tagged, probabilities, strict=True):
        example.set_tags("ctb", words, [second.tags[best] for best in rows.argmax(1)])


def raw_sample(work: Path) -> list[str]:
    texts = []
    for name, thousands in RAW_SAMPLES.items():
        lines = [line for line in corpora.read_lines(work / f"text/{name}.txt") if " " not in line]
        count = len([*takewhile((thousands * 1000).__gt__, accumulate(map(len, lines)))])
        texts += [fold("".join(line.split())) for line in lines[:count]]
    return texts


def from_raw(
    work: Path, second: TreebankModel, lac_python: Path
) -> list[tuple[Example, list[str]]]:
    texts = raw_sample(work)
    source, output = work / "sample.txt", work / "sample.jsonl"
    source.write_text("\n".join(texts), "utf-8")
    subprocess.run([lac_python, lac_model.__file__, source, output], check=True)
    cuts = list(map(second.cut, texts))
    tagged = []
    opinions = zip(texts, cuts, second.entities(cuts), corpora.read_records(output), strict=True)
    for text, words, entities, lac in opinions:
        example = Example.of(text)
        example.set_words("ontonotes", words)
        example.set_words("lac", lac["words"])
        example.forget_disputes("ontonotes", "lac")
        example.set_entities(entities, lac["entities"])
        tagged.append((example, words))
    return tagged


def main(data: Path, work: Path, lac_python: Path) -> None:
    second = TreebankModel()
    standard = [
        (from_words(s, {"ctb": s.words, "ontonotes": second.cut("".join(s.words))}), s.words)
        for sentences in corpora.read_standard(data).values()
        for index, s in enumerate(sentences)
        if not corpora.is_held_out(index)
    ]
    finer = []
    for s in corpora.read_gsd(data):
        cuts = {"gsd": s.words} | ({"gsd_joined": join_affixes(s)} if "xpos" in s.labels else {})
        finer.append((from_words(s, cuts), cuts.get("gsd_joined", s.words)))
    for s in corpora.read_treebank(data / "labelled/pud.conllu.gz", "xpos"):
        finer.append((from_words(s, {"gsd": s.words}), s.words))
    raw = from_raw(work, second, lac_python)
    add_treebank_tags(standard + finer + raw, second)
    named = [from_entities(s) for name in ("pud", "weibo") for s in corpora.read_named(data, name)]
    # Each pass has all of the adopted standard, and a share of everything else.
    epochs = [
        [example for example, _ in standard + finer[part % 2 :: 2] + raw[part::EPOCHS]]
        + named[part % 2 :: 2]
        for part in range(EPOCHS)
    ]
    (work / "examples.pickle").write_bytes(pickle.dumps(epochs))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
