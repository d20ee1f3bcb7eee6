"""Build sentences around words that the raw text lacks: python build_sentences.py OPEN_DATA WORK.

Each is a stretch of the labelled text with one word replaced by another of the same tag. Names,
idioms and short dictionary words are surely whole, so they keep the stretch's labels. The rest go
to WORK/built for the teacher to label like any other text, since it may cut them.
"""

import csv
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import corpora
import regex
from folds import fold

CONTEXT_WORDS = 4
# Fewer, because the teacher's time goes by the character.
TEACHER_CONTEXT_WORDS = 2
# The tag, file name and number of entries taken, most frequent first.
TERM_LISTS = [
    ("n", "medical", 9000),
    ("n", "IT", 2500),
    ("n", "food", 1500),
    ("n", "animal", 1200),
    ("n", "caijing", 1200),
    ("n", "car", 600),
    ("i", "chengyu", 6000),
    ("ns", "diming", 2000),
]
LEXICON_WORDS = 45_000
INVENTED_NAMES = 12_000
KNOWN_NAMES = 3000
FOREIGN_NAMES = 3000
HOST_OF_HINT = {"nrt": "nr", "nrfg": "nr", "nz": "n", "l": "i", "j": "n", "z": "a", "b": "a"}
CHINESE = regex.compile(r"\p{Han}{2,7}")

Slot = tuple[list[str], list[str]]  # the word/tag tokens before and after a word


def read_hosts(work: Path) -> tuple[dict[str, list[list[Slot]]], Counter[str]]:
    """Each tag's slots, a list a source, and how often each word has been seen."""
    slots: dict[str, list[list[Slot]]] = defaultdict(list)
    seen: Counter[str] = Counter()
    for path in sorted((work / "labelled").glob("*.txt")):
        if path.name.startswith("built"):
            continue
        found = defaultdict(list)
        for line in corpora.read_lines(path):
            tokens = fold(line).split()
            for index, token in enumerate(tokens):
                word, tag = token.rsplit("/", 1)
                seen[word] += 1
                if len(word) > 1 and "/eng" not in line:
                    before = tokens[max(index - CONTEXT_WORDS, 0) : index]
                    found[tag].append((before, tokens[index + 1 : index + 1 + CONTEXT_WORDS]))
        for tag, group in found.items():
            if len(group) >= 20:
                slots[tag].append(group)
    return slots, seen


def read_terms(data: Path, name: str) -> list[str]:
    lines = corpora.read_lines(data / f"terms/thuocl/THUOCL_{name}.txt")
    return [line.split()[0] for line in lines if line]


def terms(data: Path) -> Iterator[tuple[str, str]]:
    for tag, name, count in TERM_LISTS:
        yield from ((term, tag) for term in read_terms(data, name)[:count])


def names(data: Path, chooser: random.Random) -> Iterator[tuple[str, str]]:
    """Places, foreign names, and Chinese names: real, or a surname and given name paired."""
    for level in ("provinces", "cities", "areas"):
        rows = csv.DictReader(corpora.read_lines(data / f"terms/places-{level}.csv"))
        yield from ((row["name"], "ns") for row in rows if len(row["name"]) <= 4)
    foreign = [
        word
        for word, (_, tag) in corpora.read_jieba(data).items()
        if tag == "nrt" and len(word) > 2
    ]
    yield from ((name, "nr") for name in chooser.sample(foreign, FOREIGN_NAMES))
    cedict = corpora.read_cedict(data)
    people = [
        name
        for name in read_terms(data, "lishimingren")
        if len(name) in (2, 3) and "surname" in cedict.get(name[0], "")
    ]
    yield from ((name, "nr") for name in people[:KNOWN_NAMES])
    for _ in range(INVENTED_NAMES):
        yield chooser.choice(people)[0] + chooser.choice(people)[1:], "nr"


def lexicon_words(data: Path, seen: Counter[str]) -> list[tuple[str, str]]:
    """The commonest words that the text hardly has; one in both lexicons counts as commoner."""
    cedict = corpora.read_cedict(data)
    ranked = sorted(
        (
            (count * (10 if word in cedict else 1), word, HOST_OF_HINT.get(hint, hint))
            for word, (count, hint) in corpora.read_jieba(data).items()
            if seen[word] < 2 and 2 <= len(word) <= 4
        ),
        reverse=True,
    )
    return [(word, tag) for _, word, tag in ranked[:LEXICON_WORDS]]


def certain_tag(word: str, hint: str, glosses: str) -> str | None:
    """The tag of a word that is surely whole, if CC-CEDICT bears out the hint."""
    if hint == "i" and len(word) == 4 and glosses:
        return "i"
    if not glosses or len(word) > 3:
        return None
    if glosses[1].isupper():  # the reading of a name is capitalised
        return hint if hint in ("nr", "ns", "nt") else None
    if "/to " in glosses:
        return "v" if hint == "v" else None
    return hint if hint in ("n", "a", "d", "t") else None


def main(data: Path, work: Path) -> None:
    chooser = random.Random(0)
    slots, seen = read_hosts(work)

    def place(entries: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str, Slot]]:
        for word, tag in entries:
            if seen[word] < 2 and CHINESE.fullmatch(word):
                sources = slots.get(tag, slots["n"])
                # Square roots favour the small sources, among them the only fiction.
                (source,) = chooser.choices(sources, [len(group) ** 0.5 for group in sources])
                yield word, tag, chooser.choice(source)

    entries = dict(lexicon_words(data, seen)) | dict(terms(data))
    cedict = corpora.read_cedict(data)
    certain = {
        word: sure
        for word, tag in entries.items()
        if (sure := certain_tag(word, tag, cedict.get(word, "")))
    }
    for name, group in (("names", names(data, chooser)), ("dictionary", certain.items())):
        with (work / f"labelled/built-{name}.txt").open("w", encoding="utf-8") as output:
            for word, tag, (before, after) in place(group):
                print(*before, f"{word}/{tag}", *after, file=output)

    lines = []
    doubtful = ((word, tag) for word, tag in entries.items() if word not in certain and word[2:])
    for word, _, (before, after) in place(doubtful):
        tokens = [*before[-TEACHER_CONTEXT_WORDS:], word, *after[:TEACHER_CONTEXT_WORDS]]
        lines.append("".join(token.rsplit("/", 1)[0] for token in tokens) + "\n")
    chooser.shuffle(lines)
    (work / "built").mkdir(exist_ok=True)
    (work / "built/words.txt").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
