"""Names of people, places and organisations, drawn from lists or put together from their parts."""

import csv
import random
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import corpora
import regex
from folds import fold
from labelled import Labelled, name_tokens

CHINESE = regex.compile(r"\p{Han}+")
GIVEN_CHARACTERS = 900  # the commonest, of which given names that are also words are made
WHOLE_PLACE = 4  # A longer place name is several words.
PLACE = regex.compile(r"(\p{Han}{2,3}?)(省|市|县|区|镇|乡|街道|社区|村)")


def read_lists() -> dict[str, list[str]]:
    lines = corpora.read_lines(corpora.WRITTEN / "grammar/lists.txt")
    entries = (line.partition(":") for line in lines if line and line[0] != "#")
    return {name: words.split() for name, _, words in entries}


class Names:
    def __init__(self, data: Path, chooser: random.Random) -> None:
        def listed(name: str, shortest: int, longest: int) -> list[str]:
            words = map(fold, corpora.read_lines(data / f"terms/{name}.txt.gz"))
            return [w for w in words if shortest <= len(w) <= longest and CHINESE.fullmatch(w)]

        self.chooser, self.pick, self.lists = chooser, chooser.choice, read_lists()
        self.jieba, glosses = corpora.read_jieba(data), corpora.read_cedict(data)
        rows = [line.split("\t") for line in corpora.read_lines(data / "terms/surnames.tsv.gz")]
        self.surnames = [fold(name) for name, _ in rows]
        # The power gives rarer surnames, which are also commoner words, more than their share.
        self.surname_weights = list(accumulate(float(count) ** 0.75 for _, count in rows))
        self.ancient = [n for n in listed("names-ancient", 2, 3) if n[0] in self.surnames[:400]]
        self.given = [name[1:] for name in listed("names-taiwan-traditional", 3, 3)]
        counts = Counter("".join(self.given + [name[1:] for name in self.ancient[::5]]))
        common = {character for character, _ in counts.most_common(GIVEN_CHARACTERS)}
        self.characters = "".join(self.given)
        self.wordlike = [
            word
            for word, (count, tag) in self.jieba.items()
            if len(word) == 2 and count >= 20 and tag[0] in "nazt" and common.issuperset(word)
        ]
        self.japanese = listed("names-japanese", 3, 5)
        self.foreign = [w for w, (_, tag) in self.jieba.items() if tag == "nrt" and 2 < len(w) < 7]
        titles = (t.split("·") for t in sorted(corpora.read_titles(data, "wikipedia")) if "·" in t)
        self.dotted = [p for p in titles if all(len(x) < 7 and CHINESE.fullmatch(x) for x in p)]
        self.brands = sorted({name[:2] for name in listed("companies-short-and-brands", 2, 4)})
        self.long_brands = listed("companies-short-and-brands", 3, 3)
        self.provinces, self.cities, self.districts = (
            self._places(row["name"] for row in csv.DictReader(corpora.read_lines(path)))
            for path in (data / f"terms/places-{n}.csv" for n in ("provinces", "cities", "areas"))
        )
        villages = [
            line.split("\t") for line in corpora.read_lines(data / "terms/places-villages.tsv.gz")
        ]
        self.towns, self.villages = (self._places(row[i] for row in villages) for i in (3, 4))
        self.sights = [
            word
            for word, gloss in glosses.items()
            if gloss[1].isupper()
            and 1 < len(word) <= 6
            and self.jieba.get(word, (0, ""))[1] == "ns"
        ]

    @staticmethod
    def _places(names) -> list[tuple[str, str]]:
        matches = filter(None, map(PLACE.fullmatch, dict.fromkeys(names)))
        return [match.groups() for match in matches if match[1] not in ("市辖", "直辖")]

    def one_of(self, makers: dict[Callable[[], Labelled], int]) -> Labelled:
        return self.chooser.choices(list(makers), list(makers.values()))[0]()

    def entry(self, name: str) -> list[tuple[str, str]]:
        words = self.pick(self.lists[name]).split("-")
        return [(word, "n" if word.isalpha() else "x") for word in words]

    def surname(self) -> str:
        return self.chooser.choices(self.surnames, cum_weights=self.surname_weights)[0]

    def person(self) -> Labelled:
        pick, lists = self.pick, self.lists
        makers = {
            lambda: [self.surname() + pick(self.given)]: 18,
            lambda: [self.surname() + pick(self.characters) + pick(self.characters)]: 14,
            lambda: [self.surname() + pick(self.characters)]: 16,
            lambda: [self.surname() + pick(self.wordlike)]: 12,
            lambda: [self.surname() + pick("一一一一三九万千百小晓大") + pick(self.characters)]: 4,
            lambda: [pick(self.ancient)]: 14,
            lambda: [pick(self.given)]: 2,
            lambda: [pick(self.japanese)]: 6,
            lambda: [pick(self.foreign)]: 5,
            lambda: " · ".join(pick(self.dotted)).split(): 3,
            lambda: [pick(pick(self.dotted))]: 3,
            lambda: [pick(lists["tibetan"]) + pick(lists["tibetan"])]: 2,
            lambda: [(pick(lists["mongolian"]) + pick(["", *lists["mongolian"][:30]]))]: 1,
            lambda: [pick(lists["uyghur"]), "·", pick(lists["uyghur"])][: pick([1, 3])]: 1,
        }
        return name_tokens([(w, "x" if w == "·" else "nr") for w in self.one_of(makers)], "PER")

    def place_words(self, places: list[tuple[str, str]], bare: float) -> list[tuple[str, str]]:
        name, suffix = self.pick(places)
        if self.chooser.random() < bare:
            return [(name, "ns")]
        return [(name + suffix, "ns")] if len(suffix) == 1 else [(name, "ns"), (suffix, "n")]

    def place(self) -> Labelled:
        def address(*parts: list[tuple[str, str]], bare: float = 0) -> Labelled:
            words = [word for places in parts for word in self.place_words(places, bare)]
            return name_tokens(words, "LOC")

        return self.one_of({
            lambda: address(self.cities, bare=0.6): 4,
            lambda: address(self.districts, bare=0.4): 6,
            lambda: address(self.towns, bare=0.1): 4,
            lambda: address(self.villages): 4,
            lambda: name_tokens([(self.pick(self.sights), "ns")], "LOC"): 8,
            lambda: address(self.cities, self.districts): 1,
            lambda: address(self.districts, self.towns, self.villages): 1,
        })  # fmt: skip

    def seat(self, bare: float) -> list[tuple[str, str]]:
        return self.place_words(self.pick([self.provinces, self.cities, self.cities]), bare)

    def company(self) -> Labelled:
        brand = [(self.pick(self.pick([self.brands] * 5 + [self.long_brands])), "nz")]
        seat = self.pick([self.seat(0.8), self.seat(0.8), self.seat(0.8), [("中国", "ns")], [], []])
        trade = [word for _ in range(self.pick([0, 1, 1, 1, 1, 2])) for word in self.entry("trade")]
        tail = self.entry("firm") if self.chooser.random() < 0.15 else trade + self.entry("form")
        return name_tokens(seat + brand + tail, "ORG")

    def committee(self) -> Labelled:
        name, suffix = self.pick(self.districts)
        city = self.pick([self.place_words(self.cities, 0.2), []])
        return name_tokens([*city, (name, "ns"), (f"{suffix}委", "n")], "ORG")

    def school(self) -> Labelled:
        return name_tokens(self.seat(1) + self.entry("campus"), "ORG")

    def organisation(self) -> Labelled:
        def named(words: list[tuple[str, str]]) -> Labelled:
            return name_tokens(words, "ORG")

        return self.one_of({
            self.company: 10,
            self.school: 2,
            lambda: named([(self.pick(self.brands), "nz"), *self.entry("trade")[:1]]): 1,
            lambda: named(self.seat(0.1) + self.entry("office")): 2,
            lambda: named(self.place_words(self.districts, 0) + self.entry("office")): 1,
            lambda: named([(self.pick(self.lists["country"]), "ns"), *self.entry("ministry")]): 2,
            lambda: named([(self.pick(self.lists["brand"]), "nt")]): 1,
        })  # fmt: skip
