"""Which fine words join: where LAC's standard has no cut, inside a name, and in a listed term."""

from pathlib import Path

import corpora

# Words join where the chance of a cut in LAC's standard is below these.
SURE_TERM, LISTED_TERM, LISTED_PHRASE, LISTED_PAIR = 0.995, 0.8, 0.4, 0.4
NOUNS, TECHNICAL_NOUNS, OTHERS, UNLISTED_PAIR = 0.2, 0.9, 0.15, 0.03
LONGEST_TERM = 4  # words
# Here two nouns that go together are a term; in news they are more often a passing phrase.
TECHNICAL_SOURCES = ("abstracts", "manual", "medical", "recipes", "built-terms")
NOUN_TAGS = frozenset(["n", "nz", "vn", "an", "b", "eng"])
MODIFIER_TAGS = NOUN_TAGS | {"v", "a", "ns", "nr", "s", "f"}
AFTER_A_NUMBER = frozenset(["年代", "周年", "世纪", *"年月日时多余个℃°"])


class Joiner:
    def __init__(self, data: Path, source: str) -> None:
        self.is_technical = source.startswith(TECHNICAL_SOURCES)
        self.glosses, self.jieba = corpora.read_cedict(data), corpora.read_jieba(data)
        self.titles, self.terms = corpora.read_titles(data, "wikipedia"), corpora.read_terms(data)
        self.entries = corpora.read_titles(data, "wiktionary")

    def joins(self, words: list[str], tags: list[str], cuts: list[float]) -> list[bool]:
        """For each of a sentence's folded words, whether it joins the one before."""
        joins = [False] * len(words)
        for at in range(1, len(words)):
            if tags[at - 1] == "m" and words[at] in AFTER_A_NUMBER:
                joins[at] = cuts[at] < 1 and words[at - 1] not in "每另"
            elif cuts[at] < 1 and "x" not in (tags[at - 1], tags[at]):
                joins[at] = cuts[at] < self.limit(words[at - 1], words[at], tags[at - 1], tags[at])
        first = 0
        while first < len(words):
            stop = self.term_stop(words, tags, cuts, first)
            joins[first + 1 : stop] = [True] * (stop - first - 1)
            first = stop
        return joins

    def limit(self, left: str, right: str, first: str, second: str) -> float:
        if first == second == "t" and left[-1] in "年月日" and right[-1] in "年月日时点初底末旬":
            return 1
        if first == second == "m" and left not in "每另":
            return 1
        if second == "k" or first == "q" or left == "副" or (first, second) == ("p", "r"):
            return 0
        if (first, second) == ("m", "q") and left != "一":
            return 0.5
        if len(left + right) == 2:
            if left + right in self.glosses:
                return LISTED_PAIR
            return 0 if second == "q" else UNLISTED_PAIR
        if first in MODIFIER_TAGS and (
            second in NOUN_TAGS or (self.is_technical and second == "v")
        ):
            return TECHNICAL_NOUNS if self.is_technical else NOUNS
        return 0 if first == "d" else OTHERS

    def term_stop(self, words: list[str], tags: list[str], cuts: list[float], first: int) -> int:
        """Where the longest listed term from this word on stops, or else the next word."""
        stop, term, strongest = first + 1, words[first], 0.0
        for last in range(first + 1, min(first + LONGEST_TERM, len(words))):
            term, strongest = term + words[last], max(strongest, cuts[last])
            if strongest >= SURE_TERM or tags[last] in ("x", "k"):
                break
            if len(term) > 2 and strongest < self.term_limit(term, tags[first], tags[last]):
                stop = last + 1
        return stop

    def term_limit(self, term: str, first: str, last: str) -> float:
        is_compound = first in MODIFIER_TAGS and (last in NOUN_TAGS or last == "v")
        if is_compound and term in self.terms:
            return SURE_TERM
        if "/to " not in self.glosses.get(term, "/to "):
            return SURE_TERM if is_compound and len(term) > 3 else LISTED_TERM
        if is_compound and (term in self.titles or term in self.entries):
            return SURE_TERM if self.is_technical else LISTED_TERM
        if term in self.titles or self.jieba.get(term, (0, "x"))[1][0] == "n":
            return 0.95 if self.is_technical else LISTED_PHRASE
        return 0


def joined_tag(word: str, tags: list[str], hint: str) -> str:
    """The tag of a coarse word, from those of its fine words and jieba's hint."""
    first, last = tags[0], tags[-1]
    if last == "t" or (first in ("t", "m") and word[-1] in "年月日" and not word.endswith("个月")):
        return "t"
    if first in ("m", "r") and last in ("m", "q"):
        return first
    if len(word) == 4 and hint in ("i", "l") and last not in ("n", "vn"):
        return "i"
    if last in ("f", "s"):
        return "t" if first == "t" else "s"
    if last[0] in "ukym" or last in ("p", "d", "q", "r"):
        return first
    if len(word) > 3 and first[0] in "nab" and last[0] in "va":
        return "n"
    return "n" if last in ("nr", "ns", "nt", "an") or (last == "vn" and len(word) > 3) else last
