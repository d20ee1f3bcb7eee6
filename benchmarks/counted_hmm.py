"""The counted HMM segmenter: its accuracy, and speed beside rjieba, hmmlearn, NLTK and jieba."""

import warnings
from pathlib import Path

import jieba.posseg
import numpy as np
import rjieba
from corpora import PEOPLES_DAILY, TESTS, texts_of
from harness import call_each, data_folder, print_table, race
from hmmlearn.hmm import CategoricalHMM
from nltk.tag.hmm import HiddenMarkovModelTrainer

import hancut
from hancut.corpus import split_corpus
from hancut.hmm.counts import normalize
from hancut.states import STATES
from hancut.tables import hmm_tables
from hancut.training.text import LabelledText


def accuracy(data: Path, daily: list[hancut.Sentence], pku: list[hancut.Sentence]) -> None:
    with warnings.catch_warnings(action="ignore"):  # Its malformed tokens are known.
        corpus = hancut.read_corpus(data / "research/corpusZh")
    tagged = [sentence for sentence in corpus if sentence.tags and all(sentence.tags)]
    splits = {"People's Daily → PKU": (daily, pku), "corpusZh, 80/20": split_corpus(tagged, 0.2)}
    rows = []
    for name, (train, test) in splits.items():
        for pos in (False, True):
            scores = hancut.evaluate(hancut.Segmenter(hancut.train(train, "hmm", pos=pos)), test)
            states = "joint" if pos else STATES
            rows.append([name, states, 100 * scores.f1, 100 * scores.state_accuracy])
    print_table(["", "States", "Word F1", "Character accuracy"], rows)


def through_hmmlearn(model: hancut.Model):
    tables = hmm_tables(model)
    peer = CategoricalHMM(n_components=4)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = map(normalize, tables[:3])

    def cut(text: str) -> list[str]:
        states = peer.predict(np.asarray(model.scorer.alphabet.encode(text), int)[:, None])
        ends = [*(np.flatnonzero(states[:-1] >= 2) + 1).tolist(), len(text)]
        return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]

    return cut


def speed(daily: list[hancut.Sentence], lines: list[str]) -> None:
    plain = hancut.Segmenter(hancut.train(daily, "hmm"))
    joint = hancut.Segmenter(hancut.train(daily, "hmm", pos=True))
    corpus = LabelledText(daily)
    pairs = list(zip(corpus.text, (STATES[state] for state in corpus.states()), strict=True))
    labelled = [pairs[a:b] for a, b in zip(corpus.bounds, corpus.bounds[1:], strict=False)]
    contests = {
        "cut / rjieba.cut": (call_each(plain.cut, lines), call_each(rjieba.cut, lines)),
        "cut / hmmlearn": (
            call_each(plain.cut, lines),
            call_each(through_hmmlearn(plain.model), lines),
        ),
        "joint tag / jieba.posseg": (
            call_each(joint.tag, lines),
            call_each(jieba.posseg.lcut, lines),
        ),
        "train / NLTK": (
            lambda: hancut.train(daily, "hmm"),
            lambda: HiddenMarkovModelTrainer().train_supervised(labelled),
        ),
    }
    rows = []
    for name, (ours, peer) in contests.items():
        times = race({"ours": ours, "peer": peer})
        rows.append(
            [name, 1000 * times["ours"], 1000 * times["peer"], times["peer"] / times["ours"]]
        )
    print_table(["", "hancut, ms", "Peer, ms", "Ratio"], rows)


if __name__ == "__main__":
    folder = data_folder(__doc__)
    peoples_daily = hancut.read_corpus(folder / PEOPLES_DAILY)
    pku_test = hancut.read_corpus(folder / TESTS["PKU"])
    accuracy(folder, peoples_daily, pku_test)
    speed(peoples_daily, texts_of(pku_test))
