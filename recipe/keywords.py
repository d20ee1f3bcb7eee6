"""Fit the ranker of key phrases: python keywords.py DATA, where DATA holds open/.

Run it after build.py and idf.py, since it learns from the bundled model's words and tags. It prints
F1 by cross-validation, then fits on all the abstracts and writes the ranker into the package.
"""

import json
import random
import re
import sys
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

import hancut
from hancut.analysis.phrases import BUNDLED_RANKERS, rarities, tag_kinds
from hancut.files.text import read_lines
from hancut.kernels.base.folding import fold_word
from hancut.kernels.output.phrases import Phrases
from hancut.kernels.output.ranker import FEATURES, Ranker, weight_count

TOP = 5
FOLDS = 5
FEWEST_ABSTRACTS_A_CUE = 4
PENALTY = 15.0
CUE_PENALTY = 5.0
# Authors prefer long terms to frequent words, and seldom list a name. Readers of reviews, news and
# fiction do not, so these are added to the fitted weights. They were chosen by reading such texts.
LEANINGS = {
    "log count": 0.2,
    "once": -0.8,
    "rare word": 0.25,
    "rare phrase": 0.25,
    "everyday word": -0.8,
    "name": 0.4,
}


class Abstract(NamedTuple):
    text: str
    keywords: set[str]
    """The authors' keywords that occur in the text."""


class View(NamedTuple):
    """What a model can tell the ranker."""

    tags: bool
    names: bool


FULL = View(tags=True, names=True)
VIEWS = {"coarse": [FULL], "fine": [View(True, False), View(False, False)]}
SEGMENTER = hancut.Segmenter()


def read_abstracts(data: Path) -> list[Abstract]:
    records = map(json.loads, read_lines(data / "open/labelled/csl-keywords.jsonl.gz"))
    abstracts = (
        Abstract(record["text"], {word for word in record["keywords"] if word in record["text"]})
        for record in records
    )
    return [abstract for abstract in abstracts if abstract.keywords]


def with_title_anywhere(text: str) -> str:
    """Each title follows its abstract, which other texts do not do. So move it, at random."""
    *sentences, title = re.split(r"(?<=[。!?！？])|(?<=\.)(?![0-9A-Za-z])", text)
    if not sentences:
        body, _, title = text.rpartition(" ")
        sentences = [body]
    sentences.insert(random.Random(text).randint(0, len(sentences)), title.strip() + ".")
    return "".join(sentences)


def find(text: str, ranker: Ranker, view: View) -> Phrases:
    kinds = tag_kinds(SEGMENTER.model.tags, (), None) if view.tags else None
    idf, stop_words = rarities(hancut.IDF.load()), hancut.load_stop_words()
    return Phrases(SEGMENTER, text, ranker, idf, stop_words, kinds, view.names, True)


def choose_cues(abstracts: Iterable[Abstract]) -> list[str]:
    """The words, and last characters of words, that are common enough for weights of their own."""
    having: Counter[str] = Counter()
    for abstract in abstracts:
        words = {fold_word(word) for word in SEGMENTER.cut(abstract.text)}
        having.update(words | {word[-1] for word in words})
    return sorted(word for word, count in having.items() if count >= FEWEST_ABSTRACTS_A_CUE)


class Examples(NamedTuple):
    """A row for each candidate."""

    features: sparse.csr_array
    is_keyword: np.ndarray
    text: np.ndarray
    abstract: np.ndarray

    def only(self, kept: np.ndarray) -> "Examples":
        return Examples(*(part[kept] for part in self))


def examples_of(abstracts: Sequence[Abstract], cues: list[str], views: list[View]) -> Examples:
    values = np.zeros(weight_count(len(cues)), np.float32)
    blank = Ranker(cues, values.copy())
    columns, entries, rows = [], [], []
    for number, abstract in enumerate(abstracts):
        text = with_title_anywhere(abstract.text)
        for index, view in enumerate(views, number * len(views)):
            for phrase in find(text, blank, view).features(values):
                columns.append(np.flatnonzero(values != 0))
                entries.append(values[columns[-1]])
                values[columns[-1]] = 0
                rows.append((phrase in abstract.keywords, index, number))
    starts = np.cumsum([0, *map(len, columns)])
    matrix = (np.concatenate(entries), np.concatenate(columns), starts)
    return Examples(sparse.csr_array(matrix, (len(rows), len(values))), *np.array(rows).T)


def fit(examples: Examples) -> np.ndarray:
    """Make each text's keywords as likely as can be, in a softmax over its candidates."""
    features, is_keyword, text, _ = examples
    keyword_count = np.bincount(text, is_keyword)
    penalty = np.full(features.shape[1], CUE_PENALTY)
    penalty[: weight_count(0)] = PENALTY
    # Steps in proportion to each feature's spread take a fraction of the iterations.
    scale = 1 / np.sqrt(penalty + features.power(2).T @ is_keyword)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights = point * scale
        scores = (features @ weights.astype(np.float32)).astype(float)
        odds = np.exp(scores - scores.mean())
        totals = np.bincount(text, odds)
        shares = odds / totals[text]
        errors = (keyword_count[text] * shares - is_keyword).astype(np.float32)
        value = penalty @ weights**2 / 2 - is_keyword @ np.log(shares)
        return value, (features.T @ errors + penalty * weights) * scale

    start, options = np.zeros(len(scale)), {"maxiter": 80, "ftol": 1e-6}
    weights = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x * scale
    for name, leaning in LEANINGS.items():
        weights[FEATURES[name]] += leaning
    return weights


def f1(found: Iterable[Iterable[str]], abstracts: Iterable[Abstract]) -> float:
    """Over all the abstracts' keywords together."""
    pairs = [(set(words), gold) for words, (_, gold) in zip(found, abstracts, strict=True)]
    right = sum(len(words & gold) for words, gold in pairs)
    return 200 * right / sum(len(words) + len(gold) for words, gold in pairs)


def held_out_rankers(examples: Examples, cues: list[str]) -> list[Ranker]:
    """Ranker number n % FOLDS has not seen the keywords of abstract number n."""
    parts = (examples.only(examples.abstract % FOLDS != fold) for fold in range(FOLDS))
    return [Ranker(cues, array("f", fit(part))) for part in parts]


def held_out_f1(abstracts: Sequence[Abstract], rankers: list[Ranker], view: View = FULL) -> float:
    found = (
        dict(find(abstract.text, rankers[number % FOLDS], view).best(TOP))
        for number, abstract in enumerate(abstracts)
    )
    return f1(found, abstracts)


def main(data: Path) -> None:
    abstracts = read_abstracts(data)
    moved = [Abstract(with_title_anywhere(text), keywords) for text, keywords in abstracts]
    cues = choose_cues(abstracts)
    stored: dict[str, list] = {"cues": cues}
    for name, views in VIEWS.items():
        examples = examples_of(abstracts, cues, views)
        rankers = held_out_rankers(examples, cues)
        for view in views:
            scores = [held_out_f1(texts, rankers, view) for texts in (abstracts, moved)]
            print(f"{view}: F1 {scores[0]:.1f}, and {scores[1]:.1f} with the titles moved")
        stored[name] = np.rint(100 * fit(examples)).astype(int).tolist()
    text = json.dumps(stored, ensure_ascii=False, separators=(",", ":"))
    BUNDLED_RANKERS.write_bytes(zlib.compress(text.encode(), 9))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
