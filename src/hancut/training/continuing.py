"""What a fine-tuned model takes over from its base."""

from collections.abc import Sequence

import numpy as np

from hancut.kernels.cut.scorer import Layout
from hancut.kernels.decode.decoder import Decoder
from hancut.model import Model
from hancut.sentence import Sentence
from hancut.states import STATES
from hancut.training.card import assemble
from hancut.training.tagger import add_tagger

_POINTS_PER_NAT = 24.0
_LOWEST_SCORE = -320
_KEPT_FIELDS = ("licence", "labels", "coarse_words", "tags_follow_names")


def as_perceptron(base: Model) -> Model:
    """The same model with weights small enough to learn on. Joint states are dropped."""
    if "emissions" not in base.tables:
        return base
    scale = _POINTS_PER_NAT / base.points_per_nat
    scores = np.asarray(base.tables["emissions"], float).reshape(-1, len(STATES))
    scores -= scores.max(axis=1, keepdims=True)  # The best path depends only on differences.
    b, m, e, s = np.rint(scores * scale).clip(_LOWEST_SCORE).T
    weights = np.zeros((Layout.symbol_rows + len(scores), Layout.lanes), np.int16)
    own_lanes = slice(Layout.anchor_lane, Layout.anchor_lane + 3)
    weights[Layout.symbol_rows :, own_lanes] = np.column_stack([b - m, s - b - e + m, e - m])
    transitions = np.rint(np.asarray(base.tables["transitions"]) * scale).astype(np.int32)
    dropped = ("joint.", "emissions")
    tables = {name: table for name, table in base.tables.items() if not name.startswith(dropped)}
    return assemble(
        tables | {"weights": weights.ravel().data, "transitions": transitions.data},
        method="perceptron",
        points_per_nat=_POINTS_PER_NAT,
        user_word_bonus=max(round(base.user_word_bonus * scale), 1),
    )


def inherit(model: Model, base: Model, sentences: Sequence[Sentence]) -> Model:
    """Give `model` the tags, entities, coarse words, sources and licence of its base."""
    kept = {name: base.card[name] for name in _KEPT_FIELDS if name in base.card}
    card = model.card | kept | {"sources": base.card["sources"] + model.card["sources"]}
    parts = {
        name: base.tables[name] for name in base.tables if name.startswith(("tagger.", "namer."))
    }
    model = assemble(
        {**model.tables, **parts}, **card | {"tags": [] if base.joint else list(base.tags)}
    )
    if base.joint is None:
        return model
    # A joint HMM has no tagger apart from its decoder, so one learns from its answers.
    tag_words = Decoder(base).tag_words
    lists = [*(s.words for s in sentences), *([word] for word in sorted(base.vocabulary()))]
    return add_tagger(model, [Sentence(words, [t for _, t in tag_words(words)]) for words in lists])
