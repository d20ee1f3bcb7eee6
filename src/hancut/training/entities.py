"""The `train_entities` function: learns a user's own labels on top of a model's words."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from hancut.analysis.entities import entities
from hancut.corpus.entities import EntityCorpus, read_entities
from hancut.errors import HancutError
from hancut.evaluation import evaluate_entities
from hancut.files import FilePath
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Entity
from hancut.model import Model
from hancut.sentence import Named, Sentence
from hancut.training.api import Progress, train
from hancut.training.namer import UNLABELLED, LabelledWords, NamerSettings, add_namer, lanes_of
from hancut.training.perceptron import Settings

Span = tuple[int, int, str]


class _Finder(Decoder):
    def entities(self, text: str) -> list[Entity]:
        return entities(self, text)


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
    model = _cut_at_edges(start, gold, seed, progress)
    kept = start.labels if base is not None else ()
    finder = _Finder(model)
    guesses = [_learnt_spans(finder, named.text) if kept else [] for named in gold]
    labels = {label: label for label in kept} | {
        label: _likeness(label, gold, guesses) for label in sorted(own.keys() - kept)
    }
    numbers = {label: number for number, label in enumerate(labels)}
    sentences = [
        _label_words(finder, named.text, _complete(named.entities, guessed, own), numbers)
        for named, guessed in zip(gold, guesses, strict=True)
    ]
    settings = NamerSettings() if epochs is None else NamerSettings(epochs=epochs)
    model = add_namer(model, sentences, labels, seed=seed, progress=progress, settings=settings)
    source = {"corpus": "the trainer's own", "sentences": len(gold), "entities": own.total()}
    scores = {}
    if held_out:
        scores["development entity F1"] = round(evaluate_entities(_Finder(model), held_out).f1, 4)
    return model.with_card(sources=[*start.card["sources"], source], scores=scores)


def _lines(named: Named) -> Iterator[Named]:
    """No entity goes on past a line break, so each line is learnt by itself."""
    ends = [0, *accumulate(map(len, named.text.splitlines(keepends=True)))]
    for start, end in pairwise(ends):
        inside = [
            (a - start, b - start, label) for a, b, label in named.entities if start <= a < end
        ]
        if text := named.text[start:end].rstrip():
            yield Named(
                text, [(a, min(b, len(text)), label) for a, b, label in inside if a < len(text)]
            )


def _cut_at_edges(model: Model, gold: Sequence[Named], seed: int, progress: Progress) -> Model:
    """An entity is made of whole words, so teach the model the cuts that it misses."""
    cut = Decoder(model).cut
    lessons = []
    for text, spans in gold:
        edges = {edge for start, end, _ in spans for edge in (start, end)}
        found = {0, *accumulate(map(len, cut(text)))}
        if not edges <= found:
            # Only the words that are broken, and their neighbours, are left to be cut anew.
            near = {at for at in found if edges.isdisjoint(range(at - 2, at + 3))}
            pieces = list(pairwise(sorted({0, len(text)} | edges | near)))
            free = frozenset(i for i, ends in enumerate(pieces) if not near.issuperset(ends))
            lessons.append(Sentence([text[start:end] for start, end in pieces], None, free))
    if not lessons:
        return model
    settings = replace(Settings.for_fine_tuning(0), epochs=20)
    return train(lessons, base=model, seed=seed, settings=settings, progress=progress)


def _learnt_spans(finder: _Finder, text: str) -> list[Span]:
    return [
        (e.start, e.end, e.label) for e in finder.entities(text) if e.label in finder.model.labels
    ]


def _likeness(label: str, gold: Sequence[Named], guesses: Sequence[list[Span]]) -> str | None:
    """The base's label for most of these entities, such as PER for a user's NAME."""
    votes: Counter[str | None] = Counter()
    for named, guessed in zip(gold, guesses, strict=True):
        found = {(start, end): other for start, end, other in guessed}
        votes.update(found.get((start, end)) for start, end, own in named.entities if own == label)
    return votes.most_common(1)[0][0]


def _complete(spans: list[Span], guessed: list[Span], own: Counter[str]) -> list[Span]:
    """A corpus that never marks a label does not deny it, so the base's guesses stand in."""
    return spans + [
        (start, end, label)
        for start, end, label in guessed
        if label not in own and not any(a < end and start < b for a, b, _ in spans)
    ]


def _label_words(
    decoder: Decoder, text: str, spans: list[Span], numbers: dict[str, int]
) -> LabelledWords:
    words = decoder.cut(text)
    ends = accumulate(map(len, words))
    kept = [(word, end) for word, end in zip(words, ends, strict=True) if not word.isspace()]
    starts, stops = [end - len(word) for word, end in kept], [end for _, end in kept]
    names = []
    doubtful: list[int] = []
    for start, end, label in spans:
        first, stop = bisect_right(stops, start), bisect_left(starts, end)
        if first < stop and start <= starts[first] and stops[stop - 1] <= end:
            names.append((first, stop, numbers[label]))
        else:
            doubtful += range(first, stop)
    lanes = lanes_of(len(kept), names)
    for index in doubtful:
        lanes[index] = UNLABELLED
    return LabelledWords([word for word, _ in kept], lanes)
