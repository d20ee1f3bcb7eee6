"""Build sentences around names and whole terms: python build_sentences.py OPEN_DATA WORK.

Most are a stretch of the labelled text with one name or noun replaced by another of its kind.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

import corpora
import labelled
from folds import fold
from frames import Frames
from hosts import Hosts
from labelled import APART, JOINED, OUTSIDE, Labelled
from made_up import Names

# How many made-up names go into each kind of place. A pronoun's has the most varied neighbours.
NAME_COUNTS = {"PER": 100_000, "pronoun": 40_000, "LOC": 30_000, "ORG": 20_000}
COPIES_OF_A_TERM, COPIES_OF_A_COMMON_TERM, COMMON_TERMS_A_LIST = 2, 8, 1000
LONGEST_TERM = 4  # words


def terms_in(tokens: Labelled, terms: frozenset[str]) -> Iterator[Labelled]:
    """The listed terms of several words, as the teacher cut them, each as one coarse word."""
    for first, head in enumerate(tokens):
        for stop in range(first + 2, min(first + LONGEST_TERM, len(tokens)) + 1):
            words = tokens[first:stop]
            if fold(labelled.text_of(words)) in terms and all(t.entity == OUTSIDE for t in words):
                rest = [token._replace(join=JOINED, coarse_tag="") for token in words[1:]]
                yield [head._replace(join=APART, coarse_tag="n"), *rest]


def main(data: Path, work: Path) -> None:
    chooser = random.Random(0)
    hosts, names = Hosts(work, chooser), Names(data, chooser)
    makers = {"LOC": names.place, "ORG": names.organisation}
    named = [
        hosts.around(kind, makers.get(kind, names.person)())
        for kind, count in NAME_COUNTS.items()
        for _ in range(count)
    ]
    terms = {
        labelled.text_of(term): term
        for tokens in labelled.read(work / "labelled/built-terms.jsonl")
        for term in terms_in(tokens, corpora.read_terms(data))
    }
    common = {
        term
        for name in corpora.TERM_LISTS
        for term in corpora.read_thuocl(data, name)[:COMMON_TERMS_A_LIST]
    }
    copies = [
        term
        for text, term in terms.items()
        for _ in range(COPIES_OF_A_COMMON_TERM if text in common else COPIES_OF_A_TERM)
    ]
    built = {
        "names": named,
        "frames": list(Frames(names, hosts.usual_tags).sentences()),
        "compounds": [hosts.around("n", term) for term in copies],
    }
    for name, sentences in built.items():
        chooser.shuffle(sentences)
        labelled.write(work / f"labelled/built-{name}.jsonl", sentences)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
