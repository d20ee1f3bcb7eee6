"""Put rare words into stretches of labelled text: python build_terms.py OPEN_DATA WORK.

Short dictionary words are surely whole, so they keep the stretch's labels. Terms go to WORK/text
for the teacher to label like any other text, since it may cut them.
"""

import random
import sys
from collections import Counter
from pathlib import Path

import corpora
import labelled
import regex
from hosts import Hosts
from labelled import Token

TEACHER_CONTEXT_WORDS = 2  # The teacher's time goes by the character.
# How many of each list's terms are taken, most frequent first.
TERM_COUNTS = {
    "medical": 9000,
    "IT": 6000,
    "food": 2000,
    "animal": 1500,
    "caijing": 1500,
    "car": 800,
    "law": 2500,
}
IDIOMS = 6000
LEXICON_WORDS = 60_000
HOST_OF_HINT = {"nz": "n", "l": "i", "j": "n", "z": "a", "b": "a"}
CHINESE = regex.compile(r"\p{Han}{2,7}")


def rare_words(data: Path, seen: Counter[str]) -> dict[str, str]:
    """The commonest words that the text hardly has; one in both lexicons counts as commoner."""
    cedict = corpora.read_cedict(data)
    ranked = sorted(
        (
            (count * (10 if word in cedict else 1), word, HOST_OF_HINT.get(hint, hint))
            for word, (count, hint) in corpora.read_jieba(data).items()
            if seen[word] < 2 and 2 <= len(word) <= 4 and hint not in ("nrt", "nrfg", "nt")
        ),
        reverse=True,
    )
    words = {word: tag for _, word, tag in ranked[:LEXICON_WORDS]}
    words |= dict.fromkeys(corpora.read_thuocl(data, "chengyu")[:IDIOMS], "i")
    for name, count in TERM_COUNTS.items():
        words |= dict.fromkeys(corpora.read_thuocl(data, name)[:count], "n")
    words |= dict.fromkeys(corpora.read_lines(data / "terms/diseases-icd10.txt.gz"), "n")
    return {word: tag for word, tag in words.items() if seen[word] < 2 and CHINESE.fullmatch(word)}


def certain_tag(word: str, hint: str, glosses: str) -> str | None:
    """The tag of a common word that is surely whole, if CC-CEDICT bears out the hint."""
    if not glosses or glosses[1].isupper():  # the reading of a name is capitalised
        return None
    if len(word) > 3:
        return "i" if hint == "i" and len(word) == 4 else None
    if "/to " in glosses:
        return "v" if hint == "v" else None
    return hint if hint in ("n", "a", "d", "t") else "n" if hint in ("nr", "ns") else None


def main(data: Path, work: Path) -> None:
    chooser = random.Random(0)
    hosts, cedict = Hosts(work, chooser), corpora.read_cedict(data)
    certain, doubtful = [], []
    for word, hint in rare_words(data, hosts.seen).items():
        if tag := certain_tag(word, hint, cedict.get(word, "")):
            certain.append(hosts.around(tag, [Token(word, tag)]))
        elif word[2:] and hint not in ("nr", "ns"):
            before, after = hosts.slot(hint)
            nearby = before[-TEACHER_CONTEXT_WORDS:], after[:TEACHER_CONTEXT_WORDS]
            doubtful.append(word.join(map(labelled.text_of, nearby)))
    labelled.write(work / "labelled/built-dictionary.jsonl", certain)
    chooser.shuffle(doubtful)
    (work / "text/built-terms.txt").write_text("".join(f"{t}\n" for t in doubtful), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
