"""Train the default model's three parts on labelled sentences: words, tags and names."""

import random
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

import corpora
import numpy as np
from folds import fold_table
from hints import find_hints
from labelled import APART, JOINED, OUTSIDE, UNSURE, Labelled
from spans import LABELS

import hancut
from hancut.kernels.tag.namer import Layout
from hancut.states import STATES
from hancut.training.card import assemble
from hancut.training.name_gates import Shares
from hancut.training.namer import UNLABELLED, LabelledWords, NamerSettings, add_namer
from hancut.training.perceptron import Perceptron, Settings
from hancut.training.tagger import TaggerSettings, add_tagger
from hancut.training.text import LabelledText
from hancut.wordlist import WordList

# Small tables stay in the cache, and more epochs only learn the teacher's slips.
SETTINGS = Settings(epochs=5, margin=48, prune_below=26.0)
TAGGER_SETTINGS = TaggerSettings(epochs=4, most_rows=1 << 18, rare_below=2, least_share=0.04)
NAMER_SETTINGS = NamerSettings(
    epochs=5,
    fewest=2,
    prune_words_below=5,
    prune_pairs_below=5,
    join_lean=72,
    common_words=30_000,
    gate_shares=Shares(0.0005, 0.05),
)
COARSE_SHARE = 0.3  # of the sentences that the tagger sees in coarse words
MOST_SENTENCES_A_LINE = 3
MADE_UP_SOURCES = ("built-names", "built-frames")
# Annotators' entities, mainland news and science are scarce, and worth more than their share.
REPEATS = {"abstracts-csl": 3, "named-gsd": 3, "named-weibo": 3, "named-pud": 2, "news-uhgeval": 2}

LANES = {OUTSIDE: Layout.outside, UNSURE: UNLABELLED} | {
    f"{state}-{label}": Layout.first_label_lane + len(STATES) * number + place
    for number, label in enumerate(LABELS)
    for place, state in enumerate(STATES)
}
JOINS = {JOINED: 1, APART: -1, UNSURE: UNLABELLED}


class MadeUp(Labelled):
    """A sentence whose names are invented. They teach what names look like, and are not listed."""


def is_built(source: str) -> bool:
    return source.startswith("built-")


def mix(sources: dict[str, list[Labelled]]) -> list[Labelled]:
    """Sources follow one another, so a held-out tenth is a new genre. Built ones are spread."""
    natural = [
        line
        for name, sentences in sources.items()
        if not is_built(name)
        for line in [*as_lines(sentences)] * REPEATS.get(name, 1)
    ]
    built = [
        MadeUp(sentence) if name in MADE_UP_SOURCES else sentence
        for name, sentences in sources.items()
        if is_built(name)
        for sentence in sentences
    ]
    places = np.append(
        range(len(natural)), np.random.default_rng(0).random(len(built)) * len(natural)
    )
    lines = natural + built
    return [lines[index] for index in np.argsort(places, kind="stable")]


def as_lines(sentences: list[Labelled]) -> Iterator[Labelled]:
    """A user's line often has several sentences, so a full stop must not always end one here."""
    chooser, line = random.Random(0), []
    for sentence in sentences:
        line += sentence
        if line[-1].word not in "。！？" or chooser.randrange(MOST_SENTENCES_A_LINE) > 0:
            yield line
            line = []
    if line:
        yield line


def fine(tokens: Labelled) -> hancut.Sentence:
    return hancut.Sentence([token.word for token in tokens], [token.tag for token in tokens])


def coarse(tokens: Labelled) -> hancut.Sentence:
    words, tags = [], []
    for token in tokens:
        if token.join == JOINED and words:
            words[-1] += token.word
        else:
            words.append(token.word)
            tags.append(token.coarse_tag or token.tag)
    return hancut.Sentence(words, tags)


def word_list(counts: dict[str, int], is_useful: Callable[[str, int], bool]) -> WordList:
    chosen = WordList()
    for word, count in counts.items():
        if is_useful(word, count):
            chosen.append(word, count or None)
    return chosen


def read_lexicons(data: Path) -> list[WordList]:
    """jieba's long and rare entries are mostly phrases, which the standard cuts anyway."""
    jieba = {word: count for word, (count, _) in corpora.read_jieba(data).items()}
    return [
        word_list(jieba, lambda word, count: len(word) == 2 or (len(word) <= 4 and count > 3)),
        word_list(dict.fromkeys(corpora.read_cedict(data), 0), lambda word, _: len(word) <= 5),
    ]


def are_real(lines: list[Labelled]) -> np.ndarray:
    return np.array([not isinstance(line, MadeUp) for line in lines])


def train_words(data: Path, lines: list[Labelled]) -> hancut.Model:
    corpus = LabelledText(list(map(fine, lines)))
    corpus.is_real = are_real(lines)
    perceptron = Perceptron(corpus, read_lexicons(data), SETTINGS, 0, fold_table())
    for _ in perceptron.epochs():
        pass
    return assemble(
        perceptron.tables(),
        method="perceptron",
        settings=asdict(SETTINGS),
        points_per_nat=SETTINGS.points_per_nat,
        user_word_bonus=SETTINGS.user_word_bonus,
    )


def has_names(line: Labelled) -> bool:
    return any(token.entity != OUTSIDE for token in line)


def train_tags(model: hancut.Model, lines: list[Labelled]) -> hancut.Model:
    chooser = random.Random(0)
    natural = (line for line in lines if not isinstance(line, MadeUp) or not has_names(line))
    sentences = [(coarse if chooser.random() < COARSE_SHARE else fine)(line) for line in natural]
    return add_tagger(model, sentences, settings=TAGGER_SETTINGS)


def train_names(data: Path, model: hancut.Model, lines: list[Labelled]) -> hancut.Model:
    sentences = [
        LabelledWords(
            [token.word for token in line],
            [LANES[token.entity] for token in line],
            [UNLABELLED, *(JOINS[token.join] for token in line[1:])],
        )
        for line in lines
    ]
    hints = find_hints(data, model, lines, np.repeat(are_real(lines), list(map(len, lines))))
    model = add_namer(model, sentences, dict.fromkeys(LABELS), hints=hints, settings=NAMER_SETTINGS)
    return model.with_card(tags_follow_names=True)
