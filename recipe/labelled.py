"""A sentence with every label that the bundled model learns, and the files that hold them."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

# Each word has one mark of each kind, so that any stretch of a sentence can be cut out or replaced.
OUTSIDE, UNSURE = "O", "?"
APART, JOINED = "|", "+"


class Token(NamedTuple):
    word: str
    tag: str
    entity: str = OUTSIDE
    """B-, M-, E- or S- and a label, OUTSIDE or UNSURE."""
    join: str = APART
    """Whether the coarse cut joins it to the word before: JOINED, APART or UNSURE."""
    coarse_tag: str = ""
    """That of the coarse word which starts here, if it is longer."""


Labelled = list[Token]


def name_tokens(words: list[tuple[str, str]], label: str) -> Labelled:
    """These (word, tag) pairs as one entity."""
    places = "S" if len(words) == 1 else f"B{'M' * (len(words) - 2)}E"
    return [
        Token(word, tag, f"{place}-{label}", APART if place in "BS" else JOINED)
        for (word, tag), place in zip(words, places, strict=True)
    ]


def text_of(tokens: Labelled) -> str:
    return "".join(token.word for token in tokens)


def write(path: Path, sentences: Iterable[Labelled]) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.with_suffix(".part").open("w", encoding="utf-8") as file:
        for sentence in sentences:
            print(json.dumps(sentence, ensure_ascii=False, separators=",:"), file=file)
    path.with_suffix(".part").replace(path)


def read(path: Path) -> list[Labelled]:
    shared: dict[tuple[str, ...], Token] = {}  # Most tokens recur, and memory is short.
    with path.open(encoding="utf-8") as lines:
        return [
            [shared.get(key := tuple(item)) or shared.setdefault(key, Token(*key)) for item in row]
            for row in map(json.loads, lines)
        ]
