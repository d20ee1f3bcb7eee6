"""Turn kept scores into WORK/labelled/SOURCE.jsonl: python blend.py OPEN_DATA WORK [SOURCE...]."""

import sys
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import corpora
import labelled
import numpy as np
import spans
import standard
from coarse import Joiner, joined_tag
from folds import fold
from labelled import APART, JOINED, OUTSIDE, UNSURE, Labelled, Token
from tags import NAME_TAGS, SCHEMES, Tagger
from units import units_of

# An entity state that the teacher gives less than this is left unlabelled.
SURE_ENOUGH = np.log(0.3)
NATIONS = frozenset("中美英法德日韩朝俄印巴澳意欧非越泰缅菲伊以乌加港台")

Scores = dict[str, np.ndarray]


def word_probabilities(logits: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Pool units' logits into a row of probabilities for each word."""
    pooled = np.add.reduceat(logits.astype(np.float32), edges[:-1]) / np.diff(edges)[:, None]
    odds = np.exp(pooled)
    return odds / odds.sum(1, keepdims=True)


@cache
def annotated_entities(data: Path) -> dict[str, list[corpora.Span]]:
    sentences = (s for name in corpora.NAMED for s in corpora.read_named(data, name))
    return {sentence.text.strip(): sentence.entities for sentence in sentences}


def annotators_entities(data: Path, texts: list[str], starts: np.ndarray) -> Iterator[corpora.Span]:
    for text, start in zip(texts, starts.tolist(), strict=False):
        for first, stop, label in annotated_entities(data)[text]:
            first, stop = (start + len(units_of(text[:offset])) for offset in (first, stop))
            if first < stop:
                yield first, stop, label


def part_names(
    entities: list[corpora.Span],
    units: list[str],
    cuts: np.ndarray,
    spaced: np.ndarray,
) -> Iterator[corpora.Span]:
    """中美 is two places, and so are two Chinese names with a space between them."""
    for first, stop, label in entities:
        start, inside = first, standard.words_of(units[first:stop], cuts[first:stop])
        for (_, _, before), (at, _, word) in pairwise(inside):
            are_places = label == "LOC" and before in NATIONS and word in NATIONS
            if are_places or (spaced[first + at] and corpora.HAN.match(word)):
                yield start, first + at, label
                start = first + at
        yield start, stop, label


def entity_marks(entities: list[corpora.Span], cuts: np.ndarray, unsure: np.ndarray) -> list[str]:
    """A mark for each word. An entity that is only part of a word is none."""
    edges = np.flatnonzero(cuts)
    marks = np.where(np.add.reduceat(unsure, edges), UNSURE, OUTSIDE).tolist()
    numbers, cuts = np.append(np.cumsum(cuts) - 1, len(edges)), np.append(cuts, True)
    for first, stop, label in entities:
        words = slice(numbers[first], numbers[stop - 1] + 1)
        count = words.stop - words.start
        if cuts[first] and cuts[stop] and UNSURE not in marks[words]:
            marks[words] = [
                token.entity for token in labelled.name_tokens([("", "")] * count, label)
            ]
        elif count > 1 or (cuts[first] and cuts[stop]):
            marks[words] = [UNSURE] * count
    return marks


def blend(data: Path, scores: Scores, source: str = "") -> Iterator[Labelled]:
    """Yield each scored text's tokens. A gold `source` keeps its words, a named its entities."""
    kind, joiner = source.partition("-")[0], Joiner(data, source)
    texts = scores["texts"].tolist()
    chunks = [[units_of(chunk) for chunk in text.split()] for text in texts]
    units = [unit for text in chunks for chunk in text for unit in chunk]
    folded = fold("\n".join(units)).split("\n")
    lengths = np.array([sum(map(len, text)) for text in chunks])
    starts = np.append(0, np.cumsum(lengths))
    spaced = np.isin(range(len(units)), [0, *accumulate(len(c) for text in chunks for c in text)])

    states = spans.log_probabilities(scores["entities"])
    path = spans.best_states(states, lengths)
    entities, unsure = list(spans.spans_in(path)), states[range(len(path)), path] < SURE_ENOUGH
    if kind == "named":
        entities, unsure = list(annotators_entities(data, texts, starts)), np.zeros_like(unsure)

    tagger = Tagger(data, {scheme: scores[f"{scheme}_labels"].tolist() for scheme in SCHEMES})
    heads = standard.probabilities_of(scores["starts"])
    if kind == "gold":
        cuts, spaced = spaced, np.isin(range(len(units)), starts)
    else:
        lexicon = ChainMap(tagger.cedict, tagger.jieba)
        cuts = standard.fine_cuts(folded, heads, spaced, entities, lexicon, tagger.cedict)
    standard.apply_conventions(folded, cuts, spaced)

    edges = np.append(np.flatnonzero(cuts), len(units))
    words, plain = ([word for *_, word in standard.words_of(u, cuts)] for u in (units, folded))
    if kind != "named":
        entities = list(part_names(entities, folded, cuts, spaced))
    marks = entity_marks(entities, cuts, unsure)
    votes = {scheme: word_probabilities(scores[scheme], edges) for scheme in SCHEMES}
    labels = [spans.ENTITY_STATES[state][2:] for state in path[edges[:-1]].tolist()]
    tags = tagger.tag(plain, votes, marks, labels)
    lac = np.where(spaced, 1, heads[:, standard.LAC])[edges[:-1]].tolist()
    for first, stop in pairwise(np.searchsorted(edges, starts).tolist()):
        here = slice(first, stop)
        joins = joiner.joins(plain[here], tags[here], lac[here])
        yield tokens_of(words[here], tags[here], marks[here], joins, tagger)


def tokens_of(
    words: list[str], tags: list[str], marks: list[str], joins: list[bool], tagger: Tagger
) -> Labelled:
    """An entity is one coarse word, whatever `joins` says."""
    signs = []
    for before, mark, join in zip([OUTSIDE, *marks], marks, joins, strict=False):
        if UNSURE in (before, mark):
            signs.append(UNSURE)
        else:
            signs.append(
                JOINED if mark[0] in "ME" or (join and before == mark == OUTSIDE) else APART
            )
    coarse_tags = [""] * len(words)
    edges = [index for index, sign in enumerate(signs) if sign != JOINED]
    for first, stop in pairwise([*edges, len(words)]):
        if stop > first + 1 and marks[first] == OUTSIDE:
            word = fold("".join(words[first:stop]))
            coarse_tags[first] = joined_tag(word, tags[first:stop], tagger.hint(word))
        elif stop > first + 1:
            coarse_tags[first] = NAME_TAGS[marks[first][2:]]
    return list(map(Token, words, tags, marks, signs, coarse_tags))


def main(data: Path, work: Path, sources: list[str]) -> None:
    for source in sources or sorted(folder.name for folder in (work / "scores").iterdir()):
        shards = (dict(np.load(path)) for path in sorted(work.glob(f"scores/{source}/*.npz")))
        sentences = (sentence for shard in shards for sentence in blend(data, shard, source))
        labelled.write(work / f"labelled/{source}.jsonl", sentences)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
