"""Fills the frames of written/grammar."""

from collections.abc import Iterator, Mapping

import corpora
import regex
from labelled import UNSURE, Labelled, Token, name_tokens
from made_up import Names
from tags import NAME_TAGS

CHOICE = regex.compile(r"\{([^{}]*)\}")
ITEM = regex.compile(r"(.+?)(?:/([a-z]+))?(?:=([A-Z]+))?")


class Frames:
    def __init__(self, names: Names, usual_tags: Mapping[str, str]) -> None:
        self.names, self.usual_tags, pick = names, usual_tags, names.pick
        self.makers = {
            "$PER": names.person,
            "$ORG": names.organisation,
            "$FIRM": names.company,
            "$SCHOOL": names.school,
            "$COMMITTEE": names.committee,
            "$year": lambda: [Token(f"{pick(range(1950, 2030))}年", "t", join=UNSURE)],
            "$month": lambda: [Token(f"{pick(range(1, 13))}月", "t", join=UNSURE)],
        }

    def sentences(self) -> Iterator[Labelled]:
        for line in corpora.read_lines(corpora.WRITTEN / "grammar/frames.txt"):
            if line and line[0] != "#":
                count, frame = line.split(" ", 1)
                for _ in range(int(count)):
                    items = CHOICE.sub(lambda m: self.names.pick(m[1].split("|")), frame).split()
                    yield [token for item in items for token in self.tokens(item)]

    def tokens(self, item: str) -> Labelled:
        if item in self.makers:
            return self.makers[item]()
        word, tag, label = ITEM.fullmatch(item).groups()
        words = self.names.pick(self.names.lists[word[1:]]).split("-") if word[0] == "$" else [word]
        if label:
            return name_tokens([(word, NAME_TAGS[label]) for word in words], label)
        return [Token(word, tag or self.usual_tags.get(word, "n"), join=UNSURE) for word in words]
