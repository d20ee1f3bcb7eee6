"""Build sentences around words that the raw text lacks: python build_sentences.py OPEN_DATA WORK.

Most are a stretch of the labelled text with one name or word replaced by another of its kind. Names
and short dictionary words are surely whole, so they keep the stretch's labels. Terms go to
WORK/text for the teacher to label like any other text, since it may cut them.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import corpora
import labelled
import regex
from folds import fold
from frames import Frames
from labelled import APART, OUTSIDE, Labelled, Token
from made_up import Names

CONTEXT_WORDS = 4
TEACHER_CONTEXT_WORDS = 2  # Fewer, because the teacher's time goes by the character.
# How many of each list's terms are taken, most frequent first.
TERM_COUNTS = {"medical": 9000, "IT": 6000, "food": 2000, "animal": 1500, "caijing": 1500, "car": 800, "law": 2500}
IDIOMS = 6000
LEXICON_WORDS = 60_000
# How many made-up names go into each kind of place. A pronoun's place has the most varied neighbours.
NAME_COUNTS = {"PER": 70_000, "pronoun": 25_000, "LOC": 30_000, "ORG": 20_000}
HOST_OF_HINT = {"nz": "n", "l": "i", "j": "n", "z": "a", "b": "a"}
CHINESE = regex.compile(r"\p{Han}{2,7}")

Slot = tuple[Labelled, Labelled]  # what stands before and after


def slots_of(tokens: Labelled) -> Iterator[tuple[str, Slot]]:
    """Each entity by its label and each other word by its tag, with whole entities around it."""
    starts = [at for at, token in enumerate(tokens) if token.entity[0] not in "ME"] + [len(tokens)]
    for number, first in enumerate(starts[:-1]):
        token, stop = tokens[first], starts[number + 1]
        if token.entity == OUTSIDE:
            is_pronoun = token.word in ("他", "她")
            kind = "pronoun" if is_pronoun else token.tag if token.word[1:] else ""
        else:
            # 王 in 王先生 and 美 in 访美 have neighbours that no whole name has.
            kind = token.entity[2:] if token.word[1:] or stop > first + 1 else ""
        if kind and token.join == APART and all(t.join == APART for t in tokens[stop : stop + 1]):
            left = starts[max(number - CONTEXT_WORDS, 0)]
            right = starts[min(number + 1 + CONTEXT_WORDS, len(starts) - 1)]
            yield kind, (tokens[left:first], tokens[stop:right])


class Hosts:
    """The places in the labelled text where another word could stand."""

    def __init__(self, work: Path, chooser: random.Random) -> None:
        self.chooser, self.slots = chooser, defaultdict(list)
        tagged: Counter[tuple[str, str]] = Counter()
        for path in sorted(work.glob("labelled/*.jsonl")):
            if not path.name.startswith("built"):
                found = defaultdict(list)
                sentences = labelled.read(path)
                tagged.update(token[:2] for tokens in sentences for token in tokens)
                for tokens in sentences[:12_000]:
                    for kind, slot in slots_of(tokens):
                        found[kind].append(slot)
                for kind, group in found.items():
                    self.slots[kind].append(group)
        self.seen: Counter[str] = Counter()
        self.usual_tags: dict[str, str] = {}
        for (word, tag), count in tagged.most_common():
            self.seen[fold(word)] += count
            self.usual_tags.setdefault(word, tag)

    def slot(self, kind: str) -> Slot:
        sources = self.slots.get(kind, self.slots["n"])
        # Square roots favour the small sources.
        (source,) = self.chooser.choices(sources, [len(group) ** 0.5 for group in sources])
        return self.chooser.choice(source)

    def around(self, kind: str, tokens: Labelled) -> Labelled:
        before, after = self.slot(kind)
        return before + tokens + after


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

    names = Names(data, chooser)
    makers = {"PER": names.person, "pronoun": names.person, "LOC": names.place, "ORG": names.organisation}
    named = [hosts.around(kind, makers[kind]()) for kind, n in NAME_COUNTS.items() for _ in range(n)]
    chooser.shuffle(named)
    labelled.write(work / "labelled/built-names.jsonl", named)
    labelled.write(work / "labelled/built-frames.jsonl", Frames(names, hosts.usual_tags).sentences())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
