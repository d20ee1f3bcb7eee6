"""The `train_entities` function: learns a user's own labels on top of a model's words."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from hancut.corpus.entities import EntityCorpus, read_entities
from hancut.errors import HancutError
from hancut.evaluation import evaluate_entities
from hancut.files import FilePath
from hancut.kernels.decode.decoder import Decoder
from hancut.model import Model
from hancut.sentence import Named, Sentence
from hancut.training.api import Progress, train
from hancut.training.made_up import background, with_names_swapped
from hancut.training.namer import (
    NamerSettings,
    add_namer,
    check_label_count,
)
from hancut.training.perceptron import Settings
from hancut.training.spans import Finder, Span, label_words, learnt_spans

_SETTINGS = NamerSettings(step=1, margin=80, name_margin=80)
_VARIANTS = 4  # of each sentence, with other names
_FEWEST_SENTENCES = 300  # with their variants; fewer would drown in the background
_ENOUGH_WORDS = 1_000_000
_LONGEST_TEXT = 1000  # characters


def train_entities(
    corpus: EntityCorpus,
    *,
    base: FilePath | Model | None = None,
    dev: EntityCorpus | None = None,
    epochs: int | None = None,
    seed: int = 0,
    encoding: str | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> Model:
    """Learn the labels of an entity corpus. docs/entities.md has the details.

    The model has the words and tags of `base`, and goes on from its entities. Without one, it has
    the default model's words and tags, and only the corpus's labels.
    """
    if epochs is not None and epochs < 1:
        raise HancutError(f"epochs must be at least 1, not {epochs}")
    gold = [line for named in read_entities(corpus, encoding=encoding) for line in _lines(named)]
    own = Counter(label for named in gold for _, _, label in named.entities)
    if not own:
        raise HancutError("the corpus has no entities to learn")
    held_out = None if dev is None else read_entities(dev, encoding=encoding)
    start = base if isinstance(base, Model) else Model.load(base or "default")
    kept = start.labels if base is not None else ()
    check_label_count(len(own.keys() | kept))
    model = _cut_at_edges(start, gold, seed, progress)
    finder = Finder(model)
    guesses = [learnt_spans(finder, named.text) if kept else [] for named in gold]
    labels: dict[str, str | None] = {label: label for label in kept}
    labels |= _likenesses(sorted(own.keys() - kept), gold, guesses)
    numbers = {label: number for number, label in enumerate(labels)}
    sentences = [
        label_words(finder, named.text, _complete(named.entities, guessed, own), numbers)
        for named, guessed in zip(gold, guesses, strict=True)
    ]
    wanted = max(_VARIANTS, _FEWEST_SENTENCES // len(sentences))
    variants = min(wanted, _ENOUGH_WORDS // sum(len(s.words) for s in sentences))
    sentences += with_names_swapped(sentences, variants, seed)
    names = {text[start:end] for text, spans in gold for start, end, _ in spans}
    avoided = {word for name in names for word in finder.cut(name)}
    sentences += background(model, kept, avoided, seed)
    settings = replace(_SETTINGS, epochs=epochs or _SETTINGS.epochs)
    model = add_namer(model, sentences, labels, seed=seed, progress=progress, settings=settings)
    source = {"corpus": "the trainer's own", "sentences": len(gold), "entities": own.total()}
    scores = {}
    if held_out:
        scores["development entity F1"] = round(evaluate_entities(Finder(model), held_out).f1, 4)
    return model.with_card(
        sources=[*start.card["sources"], source],
        scores=scores,
        # A corpus that has few places would otherwise take the tag ns from all the rest.
        tags_follow_names=start.tags_follow_names and base is not None,
    )


def _lines(named: Named) -> Iterator[Named]:
    """No entity spans a line break. Weights move once a line, so a long text is divided further."""
    ends = {0, *accumulate(map(len, named.text.splitlines(keepends=True)))}
    if len(named.text) > _LONGEST_TEXT:
        covered = {at for start, end, _ in named.entities for at in range(start + 1, end)}
        ends |= {stop.end() for stop in re.finditer("[。！？]", named.text)} - covered
    starts = [start for start, _, _ in named.entities]
    for start, end in pairwise(sorted(ends)):
        spans = named.entities[bisect_left(starts, start) : bisect_left(starts, end)]
        inside = [(a - start, b - start, label) for a, b, label in spans]
        if text := named.text[start:end].rstrip():
            yield Named(
                text, [(a, min(b, len(text)), label) for a, b, label in inside if a < len(text)]
            )


def _cut_at_edges(model: Model, gold: Sequence[Named], seed: int, progress: Progress) -> Model:
    """An entity is made of whole words, so teach the model the cuts that it misses."""
    cut = Decoder(model).cut
    lessons = [lesson for named in gold for lesson in _missed_cuts(named, cut(named.text))]
    if not lessons:
        return model
    settings = Settings.for_fine_tuning(0)
    return train(lessons, base=model, seed=seed, settings=settings, progress=progress)


def _missed_cuts(named: Named, words: list[str]) -> Iterator[Sentence]:
    """Inside entities and far from them the cuts stay. What lies between is left to be cut anew."""
    text, spans = named
    edges = {edge for start, end, _ in spans for edge in (start, end)}
    found = {0, *accumulate(map(len, words))}
    if edges <= found:
        return
    inside = {at for start, end, _ in spans for at in range(start, end)}
    kept = {at for at in found if at in inside or edges.isdisjoint(range(at - 2, at + 3))}
    for run in re.finditer(r"\S+", text):  # A sentence to learn from has no whitespace.
        cuts = sorted({*run.span()} | (edges | kept).intersection(range(*run.span())))
        if not found.issuperset(cuts):
            pieces = list(pairwise(cuts))
            free = (i for i, (a, b) in enumerate(pieces) if not (a in inside or {a, b} <= kept))
            yield Sentence([text[start:end] for start, end in pieces], None, frozenset(free))


def _likenesses(
    labels: Sequence[str], gold: Sequence[Named], guesses: Sequence[list[Span]]
) -> dict[str, str | None]:
    """The base's label for most entities of each label, such as PER for a user's NAME."""
    votes: defaultdict[str, Counter[str | None]] = defaultdict(Counter)
    for named, guessed in zip(gold, guesses, strict=True):
        found = {(start, end): other for start, end, other in guessed}
        for start, end, label in named.entities:
            votes[label][found.get((start, end))] += 1
    return {label: votes[label].most_common(1)[0][0] for label in labels}


def _complete(spans: list[Span], guessed: list[Span], own: Counter[str]) -> list[Span]:
    """A corpus that never marks a label does not deny it, so the base's guesses stand in."""
    return spans + [
        (start, end, label)
        for start, end, label in guessed
        if label not in own and not any(a < end and start < b for a, b, _ in spans)
    ]
