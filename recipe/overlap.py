"""List the open lines that a test set also holds: python overlap.py OPEN_DATA TEST_FILE...

The result, excluded.txt, is kept with the recipe, so that a build needs no test set.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import corpora
import regex
from folds import fold

# Shorter sentences, such as 谢谢大家, recur by chance.
SHORTEST_SENTENCE = 8
SENTENCE_END = regex.compile(r"[。！？；!?]|(?<=\p{Han})\.")
NOT_HAN = regex.compile(r"\P{Han}+")


def sentences_of(line: str) -> set[str]:
    """The line's sentences as bare Han characters, which no file format or script alters."""
    bare = (fold(NOT_HAN.sub("", sentence)) for sentence in SENTENCE_END.split(line))
    return {sentence for sentence in bare if len(sentence) >= SHORTEST_SENTENCE}


def lines_of(path: Path) -> Iterator[str]:
    if {".conllu", ".iob2"} & set(path.suffixes):
        yield from ("".join(row[1] for row in rows) for rows in corpora.read_tables(path))
    elif ".jsonl" in path.suffixes:
        yield from (record["text"] for record in corpora.read_records(path))
    else:
        yield from corpora.read_lines(path)


def main(data: Path, tests: list[Path]) -> None:
    tested = set().union(*(sentences_of(line) for path in tests for line in lines_of(path)))
    sources = [*data.glob("text/*"), *data.glob("labelled/*"), *corpora.WRITTEN.glob("*.txt")]
    digests = {
        corpora.digest(line)
        for path in sources
        if path not in tests
        for line in lines_of(path)
        if not tested.isdisjoint(sentences_of(line))
    }
    corpora.EXCLUDED.write_text("".join(f"{digest}\n" for digest in sorted(digests)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))
