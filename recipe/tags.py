"""Choose a word's tag from several tag sets' probabilities, the lexicons and a few conventions."""

from functools import cache
from pathlib import Path

import corpora
import numpy as np
import regex

# For each broad tag, the labels of each tag set that allow it: the Penn Chinese Treebank's, GSD's
# XPOS and the UPOS of HK and CFL. The sets differ in what they tell apart, so their votes multiply.
SCHEMES = ("ctb", "xpos", "upos")
ALLOWED_BY = {
    "n": ("NN NR", "NN NNP SFN", "NOUN PROPN"),
    "t": ("NT", "NN NNB CD", "NOUN"),
    "f": ("LC", "IN NN", "ADP NOUN"),
    "v": ("VV VC VE", "VV VC MD SFV", "VERB AUX"),
    "a": ("VA JJ", "JJ PFA SFA", "ADJ"),
    "d": ("AD", "RB", "ADV"),
    "m": ("CD OD", "CD", "NUM ADJ DET"),
    "q": ("M", "NNB", "CLF NOUN"),
    "r": ("PN DT", "PRP PRD WP DT", "PRON DET"),
    "p": ("P BA LB SB", "IN BB VV", "ADP"),
    "c": ("CC CS", "CC IN RB", "CCONJ SCONJ"),
    "u": ("AS DEC DEG DER DEV ETC MSP", "AS DEC DEV RB", "PART AUX SCONJ"),
    "y": ("SP", "UH", "PART"),
    "e": ("IJ ON", "UH", "INTJ"),
}
BROAD = list(ALLOWED_BY)
VOTE_WEIGHTS = {"ctb": 1.0, "xpos": 0.5, "upos": 0.5}
VOTE_FLOOR = 0.01
# The Treebank tags by function and ICTCLAS by the word's usual class, which jieba's list hints at.
HINT_WEIGHT = 1.5
HINTED_BY_INITIAL = {"s": "n", "j": "n", "b": "a", "z": "a", "o": "e"}

PARTICLES = {"的": "uj", "了": "ul", "着": "uz", "过": "ug", "地": "uv", "得": "ud"}
NAME_TAGS = {"PER": "nr", "LOC": "ns", "ORG": "nt"}
LATIN = regex.compile(r"[\p{L}--\p{Han}]", regex.V1)
ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")


def _words(text: str, tag: str) -> dict[str, str]:
    return dict.fromkeys(text.split(), tag)


# Closed-class words that ICTCLAS classes alike in every use, and the treebanks otherwise.
FIXED = (
    _words(
        "但 但是 可是 然而 而 而且 并且 所以 因此 因而 于是 因为 否则 此外 不仅 不但 从而 然后", "c"
    )
    | _words("这样 那样 这么 那么 怎么 怎样 如何 如此 为什么 为何 怎么样 这般 多少 这时 此时", "r")
    | _words("一些 许多 很多 不少 大量 众多", "m")
    | _words("其中 之一 前者 后者", "r")
    | _words("必须", "d")
    | _words("们", "k")
    | _words("等等 似的 的话", "u")
)


def matrix(labels: list[str], scheme: str) -> np.ndarray:
    """Which of a tag set's labels (rows) allow which broad tags (columns)."""
    column = SCHEMES.index(scheme)
    allowed = [ALLOWED_BY[tag][column].split() for tag in BROAD]
    return np.array([[label in group for group in allowed] for label in labels], np.float32)


@cache
def _hinted_column(hint: str) -> int:
    broad = HINTED_BY_INITIAL.get(hint[:1], hint[:1])
    return BROAD.index(broad) if broad in BROAD else len(BROAD)


class Tagger:
    def __init__(self, data: Path, labels: dict[str, list[str]]) -> None:
        self.labels = labels
        self.allowed = {scheme: matrix(labels[scheme], scheme) for scheme in SCHEMES}
        self.jieba = corpora.read_jieba(data)
        self.cedict = corpora.read_cedict(data)

    def hint(self, word: str) -> str:
        return self.jieba.get(word, (0, ""))[1]

    def tag(
        self, words: list[str], votes: dict[str, np.ndarray], marks: list[str], labels: list[str]
    ) -> list[str]:
        """Tag folded words, given each tag set's probabilities with a row a word.

        `marks` are their entity marks, and `labels` those of the entities that they start in.
        """
        hints = list(map(self.hint, words))
        scores = np.zeros((len(words), len(BROAD) + 1))
        for scheme, weight in VOTE_WEIGHTS.items():
            scores[:, :-1] += weight * np.log(VOTE_FLOOR + votes[scheme] @ self.allowed[scheme])
        scores[range(len(words)), list(map(_hinted_column, hints))] += HINT_WEIGHT
        proper = sum(
            votes[voter][:, self.labels[voter].index(label)] / 2
            for voter, label in (("ctb", "NR"), ("xpos", "NNP"))
        )
        chosen = scores[:, :-1].argmax(1).tolist()
        tags = []
        for word, hint, best, mark, label, share in zip(
            words, hints, chosen, marks, labels, proper.tolist(), strict=True
        ):
            if mark[0] == "S":
                tag = NAME_TAGS[mark[2:]]
            elif settled := tag_of_non_chinese(word) or FIXED.get(word):
                tag = settled
            elif BROAD[best] == "n" and share > 0.5:
                # The 北京 of 北京大学 is still a place, which is what the tagger should know of it.
                in_name = hint if label == "ORG" and hint == "ns" else NAME_TAGS.get(label)
                tag = in_name if in_name and mark != "O" else "nz"
            else:
                tag = self.refine(word, BROAD[best], hint)
            tags.append(tag)
        return tags

    def refine(self, word: str, tag: str, hint: str) -> str:
        """ICTCLAS's finer tag for a word used in a broad class."""
        glosses = self.cedict.get(word, "")
        if tag in ("u", "y") and word in PARTICLES:
            return PARTICLES[word]
        is_idiom = "(idiom" in glosses or (hint == "i" and tag != "n")
        if is_idiom and len(word) >= 4:
            return "i"
        if tag == "n" and len(word) > 1:
            # jieba's list calls many plain nouns vn, such as 设备 and 生命.
            can_be_verb = "/to " in glosses
            if (hint == "vn" and (can_be_verb or not glosses)) or (
                hint == "v" and can_be_verb and "CL:" not in glosses
            ):
                return "vn"
            if hint in ("a", "an"):
                return "an"
            if hint in ("s", "f", "t"):
                return hint
        if tag == "d" and hint == "c":
            return "c"
        if tag == "d" and len(word) > 1 and hint in ("a", "ad"):
            return "ad"
        if tag == "a" and hint in ("b", "z"):
            return hint
        return tag


@cache
def tag_of_non_chinese(word: str) -> str | None:
    if corpora.HAN.search(word):
        return None
    if LATIN.search(word):
        return "eng"
    return "m" if ALPHANUMERIC.search(word) else "x"
