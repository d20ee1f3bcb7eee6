"""What a fine-tuned model takes over from its base."""

from collections.abc import Sequence

import numpy as np

from hancut.kernels.cut.features import Layout
from hancut.kernels.decode.decoder import Decoder
from hancut.model import Model
from hancut.sentence import Sentence
from hancut.training.card import assemble
from hancut.training.tagger import add_tagger

_POINTS_PER_NAT = 24.0


def as_perceptron(base: Model) -> Model:
    """The same model with weights small enough to learn on. Joint states are dropped."""
    if base.card["method"] != "hmm":
        return base
    scale = _POINTS_PER_NAT / base.points_per_nat
    rows = np.asarray(base.tables["weights"], float).reshape(-1, 4)
    rows -= rows.max(axis=1, keepdims=True)  # The best path depends only on differences.
    weights = np.rint(rows * scale).clip(-Layout.largest_weight).astype(np.int16)
    transitions = np.rint(np.asarray(base.tables["transitions"]) * scale).astype(np.int32)
    tables = {name: table for name, table in base.tables.items() if not name.startswith("joint.")}
    return assemble(
        tables | {"weights": weights.ravel().data, "transitions": transitions.data},
        method="perceptron",
        points_per_nat=_POINTS_PER_NAT,
        user_word_bonus=max(round(base.user_word_bonus * scale), 1),
    )


def inherit(model: Model, base: Model, sentences: Sequence[Sentence]) -> Model:
    """Give `model` the tags, sources and licence of its base."""
    kept = {name: base.card[name] for name in ("licence",) if name in base.card}
    model = model.with_card(sources=base.card["sources"] + model.card["sources"], **kept)
    if base.joint is None:
        tagger = {name: table for name, table in base.tables.items() if name.startswith("tagger.")}
        return assemble({**model.tables, **tagger}, **model.card | {"tags": list(base.tags)})
    # A joint HMM has no tagger apart from its decoder, so one learns from its answers.
    tag_words = Decoder(base).tag_words
    lists = [*(s.words for s in sentences), *([word] for word in sorted(base.vocabulary()))]
    return add_tagger(model, [Sentence(words, [t for _, t in tag_words(words)]) for words in lists])
