"""Train the default model's three parts on labelled sentences: words, tags and names."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

import corpora
from folds import fold_table
from hints import find_hints
from labelled import APART, JOINED, OUTSIDE, UNSURE, Labelled
from spans import LABELS

import hancut
from hancut.kernels.tag.namer import Layout
from hancut.states import STATES
from hancut.training.name_gates import Shares
from hancut.training.namer import UNLABELLED, LabelledWords, NamerSettings, add_namer
from hancut.training.perceptron import Settings
from hancut.training.tagger import TaggerSettings, add_tagger
from hancut.wordlist import WordList

# Small tables stay in the cache.
SETTINGS = Settings(epochs=8, margin=48, prune_below=16.0)
TAGGER_SETTINGS = TaggerSettings(epochs=4, most_rows=1 << 18, rare_below=2, least_share=0.04)
NAMER_SETTINGS = NamerSettings(epochs=5, fewest=2, prune_words_below=5, prune_pairs_below=5, common_words=30_000, gate_shares=Shares(0.003, 0.05))
COARSE_SHARE = 0.3  # of the sentences that the tagger sees in coarse words
MOST_SENTENCES_A_LINE = 3

LANES = {OUTSIDE: Layout.outside, UNSURE: UNLABELLED} | {
    f"{state}-{label}": Layout.first_label_lane + len(STATES) * number + place
    for number, label in enumerate(LABELS)
    for place, state in enumerate(STATES)
}
JOINS = {JOINED: 1, APART: -1, UNSURE: UNLABELLED}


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


def train_words(data: Path, lines: list[Labelled], held_out: list[hancut.Sentence]) -> hancut.Model:
    return hancut.train(
        list(map(fine, lines)),
        lexicon=read_lexicons(data),
        dev=held_out,
        folds=fold_table(),
        settings=SETTINGS,
    )


def train_tags(model: hancut.Model, lines: list[Labelled]) -> hancut.Model:
    chooser = random.Random(0)
    sentences = [(coarse if chooser.random() < COARSE_SHARE else fine)(line) for line in lines]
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
    hints = find_hints(data, model, lines)
    model = add_namer(model, sentences, dict.fromkeys(LABELS), hints=hints, settings=NAMER_SETTINGS)
    return model.with_card(tags_follow_names=True)
