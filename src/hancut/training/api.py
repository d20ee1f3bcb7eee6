"""The `train` function: reads its inputs, picks the trainer and writes the card."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from hancut.calibration import calibrate
from hancut.corpus import Corpus, read_corpus
from hancut.errors import HancutError
from hancut.evaluation import evaluate
from hancut.files import FilePath
from hancut.kernels.decode.decoder import Decoder
from hancut.model import Model
from hancut.sentence import Sentence
from hancut.training import agreeing, continuing, counted
from hancut.training.card import assemble, counted_model
from hancut.training.perceptron import Perceptron, Settings
from hancut.training.sentences import cut_through, in_pieces, wholly_tagged
from hancut.training.tagger import add_tagger
from hancut.training.text import LabelledText
from hancut.wordlist import WordList, read_word_list

METHODS = ("perceptron", "hmm")
Progress = Callable[[str, int, int], None]
"""Called with a stage's name, the steps done and the steps in all."""

_FEWEST_TO_HOLD_OUT = 100
_MOST_HELD_OUT = 1000


def train(
    corpus: Corpus,
    method: str = "perceptron",
    *,
    pos: bool = False,
    lexicon: FilePath | WordList | Iterable[FilePath | WordList] = (),
    base: FilePath | Model | None = None,
    dev: Corpus | None = None,
    epochs: int | None = None,
    alpha: float = 0.1,
    seed: int = 0,
    folds: dict[str, str] | None = None,
    settings: Settings | None = None,
    format: str | None = None,
    encoding: str | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> Model:
    """Train a model on corpus files, or on sentences in memory. docs/training.md has the details.

    `pos` learns the corpus's tags too. `lexicon` names word lists, `base` a model to continue
    from, and `dev` sentences to score on. `alpha` smooths the counts of the "hmm" method.
    `folds` maps characters to those they should score as, such as traditional to simplified.
    `settings` replaces the perceptron's step sizes, margin, dropout and pruning.
    """
    if method not in METHODS:
        raise HancutError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    if epochs is not None and epochs < 1:
        raise HancutError(f"epochs must be at least 1, not {epochs}")
    sentences = read_corpus(corpus, format=format, encoding=encoding)
    if not sentences:
        raise HancutError("the corpus has no sentences")
    held_out = None if dev is None else read_corpus(dev, format=format, encoding=encoding)
    if held_out == []:
        raise HancutError("the development corpus has no sentences")
    listed = [lexicon] if isinstance(lexicon, str | os.PathLike | WordList) else list(lexicon)
    sources = [_describe(sentences), *({"lexicon": _name(source)} for source in listed)]

    if method == "hmm":
        if listed or base is not None or epochs:
            raise HancutError("a counted HMM takes no lexicon, base model or epochs")
        sentences = wholly_tagged(sentences) if pos else sentences
        inventory = counted.take_inventory(sentences, pos)
        symbols, tags = inventory.symbols(folds), inventory.tag_names()
        counts = counted.count_states(sentences, symbols, tags)
        tables = counted.counted_tables(counts, inventory, symbols, alpha)
        model = counted_model(tables, tags, alpha, sources)
        return model.with_card(**_measure(model, held_out)) if held_out else model

    sentences = list(in_pieces(sentences))
    lexicons = [item if isinstance(item, WordList) else read_word_list(item) for item in listed]
    start = base if base is None or isinstance(base, Model) else Model.load(base)
    if pos and not any(any(sentence.tags or ()) for sentence in sentences):
        raise HancutError("the corpus has no tags to learn: write word/tag, or leave out --pos")
    usual = settings or (Settings.for_fine_tuning(sources[0]["words"]) if start else Settings())
    chosen = replace(usual, epochs=epochs or usual.epochs)

    def fit(part: Sequence[Sentence], stage: str) -> Model:
        origin = continuing.as_perceptron(start) if start else None
        perceptron = Perceptron(LabelledText(part), lexicons, chosen, seed, folds, origin)
        for epoch in perceptron.epochs():
            progress(stage, epoch, chosen.epochs)
        return assemble(
            perceptron.tables(),
            method=method,
            sources=sources,
            settings=asdict(chosen) | {"seed": seed},
            points_per_nat=origin.points_per_nat if origin else chosen.points_per_nat,
            user_word_bonus=origin.user_word_bonus if origin else chosen.user_word_bonus,
        )

    if held_out is None and start is None and len(sentences) >= _FEWEST_TO_HOLD_OUT:
        # The end of a corpus is likelier than a sample of it to hold unseen words.
        split = len(sentences) - min(len(sentences) // 10, _MOST_HELD_OUT)
        measured = _measure(fit(sentences[:split], "Trial on a split"), sentences[split:])
        model = fit(sentences, "Training")
    else:
        model = fit(sentences, "Training")
        measured = _measure(model, held_out or [])
    model = model.with_card(**measured)
    if start:
        model = continuing.inherit(model, start, sentences)
        model = agreeing.with_cuts(model, start, sentences, seed)
    if pos:
        tagged = model if start else None
        cut = Decoder(model).cut
        sentences = [cut_through(sentence, cut) for sentence in sentences]
        model = add_tagger(
            model, sentences, lexicons=lexicons, base=tagged, seed=seed, progress=progress
        )
        model = agreeing.with_tags(model, sentences, seed)
    return model


def _measure(model: Model, held_out: Sequence[Sentence]) -> dict[str, Any]:
    """The fields of the card that unseen sentences decide."""
    whole = [sentence for sentence in held_out if not sentence.unmarked]
    if not whole:
        return {}
    f1 = evaluate(Decoder(model), whole, vocabulary=()).f1
    fields: dict[str, Any] = {"scores": {"development F1": round(f1, 4)}}
    if model.card["method"] == "perceptron":
        fields["points_per_nat"] = calibrate(model, whole)
    return fields


def _describe(sentences: Sequence[Sentence]) -> dict[str, Any]:
    words = sum(len(sentence.words) for sentence in sentences)
    return {"corpus": "the trainer's own", "sentences": len(sentences), "words": words}


def _name(source: FilePath | WordList) -> str:
    """A card travels with its model, so it names no folders."""
    return f"{len(source.words)} words" if isinstance(source, WordList) else Path(source).name
