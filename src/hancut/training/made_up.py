"""Made-up sentences that teach what a small entity corpus cannot."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, chain
from typing import NamedTuple

from hancut.kernels.tag.namer import Layout
from hancut.model import Model
from hancut.model.namer import common_words
from hancut.model.vocabulary import list_words
from hancut.states import STATES, B, M
from hancut.training.namer import LabelledWords
from hancut.training.spans import Finder, label_words, learnt_spans

_SHARE_SWAPPED = 0.5
_RANDOM_TEXTS = 3000
_WORDS_A_TEXT = 15
_SHARE_RARE = 0.1


class _Piece(NamedTuple):
    label: int  # negative outside names
    words: Sequence[str]
    lanes: Sequence[int]


def with_names_swapped(
    sentences: Sequence[LabelledWords], variants: int, seed: int
) -> list[LabelledWords]:
    """So many copies of the corpus, each with some names replaced by others of their label."""
    divided = [list(_pieces(sentence)) for sentence in sentences]
    names = defaultdict(list)
    for piece in chain.from_iterable(divided):
        names[piece.label].append(piece)
    draw = random.Random(seed)
    copies = []
    for pieces in divided * variants:
        words: list[str] = []
        lanes: list[int] = []
        for piece in pieces:
            if piece.label >= 0 and draw.random() < _SHARE_SWAPPED:
                piece = draw.choice(names[piece.label])
            words += piece.words
            lanes += piece.lanes
        copies.append(LabelledWords(words, lanes))
    return copies


def background(
    model: Model, kept: Sequence[str], avoided: Set[str], seed: int
) -> list[LabelledWords]:
    """Other text with the `kept` labels as `model` gives them, so that they are not forgotten.

    Without it, a dozen sentences teach that most words they lack are entities.
    """
    finder, numbers = Finder(model), {label: number for number, label in enumerate(kept)}
    return [
        label_words(finder, text, learnt_spans(finder, text) if model.labels else [], numbers)
        for text in filter(None, _random_texts(model, avoided, seed))
    ]


def _random_texts(model: Model, avoided: Set[str], seed: int) -> list[str]:
    """Strings of the model's words, each about as frequent as in real text."""
    draw = random.Random(seed)
    known = list_words(model.tables)
    common = common_words(model.tables) or known
    weights = list(accumulate(1 / (rank + 3) for rank in range(len(common))))  # Zipf's law
    texts = []
    for _ in range(_RANDOM_TEXTS if known else 0):
        words = draw.choices(common, cum_weights=weights, k=_WORDS_A_TEXT)
        words = [draw.choice(known) if draw.random() < _SHARE_RARE else word for word in words]
        texts.append("".join(word for word in words if word not in avoided))
    return texts


def _pieces(sentence: LabelledWords) -> Iterator[_Piece]:
    """Each name, and each word outside names."""
    start = 0
    for end, lane in enumerate(sentence.lanes, 1):
        label, state = divmod(lane - Layout.first_label_lane, len(STATES))
        if label < 0 or state not in (B, M):
            yield _Piece(label, sentence.words[start:end], sentence.lanes[start:end])
            start = end
