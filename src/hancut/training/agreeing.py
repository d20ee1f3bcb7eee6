"""Names overrule tags and coarse words overrule cuts, so corrections must teach those too."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise

from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import fine_words
from hancut.kernels.tag.conventions import NAME_TAGS
from hancut.model import Model
from hancut.sentence import Sentence
from hancut.training.made_up import background
from hancut.training.namer import UNLABELLED, LabelledWords, NamerSettings, add_namer, lanes_of
from hancut.training.perceptron import FEWEST_FOR_A_STANDARD

# Narrow margins stop as soon as the corrections are right, so that little else changes.
_GENTLY = NamerSettings(epochs=8, step=2, margin=24, name_margin=24, join_margin=24, dropout=0)
_REPEATS = 20
_APART = -1  # as a join


def with_tags(model: Model, sentences: Sequence[Sentence], seed: int) -> Model:
    """Teach the names that the corrections' tags imply. A whole standard's tags are set free."""
    if not model.tags_follow_names:
        return model
    if _is_a_standard(sentences) or set(NAME_TAGS.values()).isdisjoint(model.tags):
        return model.with_card(tags_follow_names=False)
    decoder = Decoder(model)
    tagged = [_as_cut(decoder, sentence) for sentence in sentences if sentence.tags]
    if all(_has_its_tags(decoder, *sentence) for sentence in tagged):
        return model
    lessons = [_names_by_tags(decoder, *sentence) for sentence in tagged]
    avoided = {word for words, _ in tagged for word in words if len(word) > 1}
    return _teach(model, lessons * _REPEATS + background(model, model.labels, avoided, seed), seed)


def with_cuts(model: Model, base: Model, sentences: Sequence[Sentence], seed: int) -> Model:
    """Keep coarse words from joining across the cuts that the corrections made or marked."""
    if not model.has_coarse_words or _is_a_standard(sentences):
        return model
    before, fine, coarse = Decoder(base), Decoder(model), Decoder(model, True)
    lessons, is_right = [], True
    for words, _, unmarked in sentences:
        text, edges = "".join(words), [0, *accumulate(map(len, words))]
        old = set(pairwise([0, *_ends(before, text)]))
        wanted = {
            edge
            for index, span in enumerate(pairwise(edges))
            if index not in unmarked and (unmarked or span not in old)
            for edge in span
        }
        is_right &= wanted <= {0, *_ends(coarse, text)}
        spans = list(pairwise([0, *_ends(fine, text)]))
        joins = [_APART if start in wanted else UNLABELLED for start, _ in spans]
        lessons.append(
            LabelledWords([text[a:b] for a, b in spans], [UNLABELLED] * len(spans), joins)
        )
    return model if is_right else _teach(model, lessons * _REPEATS, seed)


def _is_a_standard(sentences: Sequence[Sentence]) -> bool:
    return sum(len(sentence.words) for sentence in sentences) >= FEWEST_FOR_A_STANDARD


def _ends(decoder: Decoder, text: str) -> list[int]:
    return list(accumulate(map(len, decoder.cut(text))))


def _as_cut(decoder: Decoder, sentence: Sentence) -> tuple[list[str], list[str]]:
    """The words that the model finds, and the tag that each was given, or ""."""
    spans = pairwise([0, *accumulate(map(len, sentence.words))])
    given = dict(zip(spans, sentence.tags or (), strict=False))
    text = "".join(sentence.words)
    found = list(pairwise([0, *_ends(decoder, text)]))
    return [text[start:end] for start, end in found], [given.get(span, "") for span in found]


def _has_its_tags(decoder: Decoder, words: list[str], tags: list[str]) -> bool:
    pairs = decoder.tag_words(words)
    return all(tag in ("", found) for tag, (_, found) in zip(tags, pairs, strict=True))


def _names_by_tags(decoder: Decoder, words: list[str], tags: list[str]) -> LabelledWords:
    """Neighbours with one name's tag are one name only if the model already thinks so."""
    numbers = {NAME_TAGS.get(label): number for number, label in enumerate(decoder.model.labels)}
    runs = accumulate(not goes_on for _, goes_on, _ in fine_words(decoder, "".join(words)))
    names, first = [], 0
    for (tag, _), run in groupby(zip(tags, runs, strict=True)):
        stop = first + len(list(run))
        if tag in numbers:
            names.append((first, stop, numbers[tag]))
        first = stop
    lanes = zip(lanes_of(len(words), names), tags, strict=True)
    return LabelledWords(words, [lane if tag else UNLABELLED for lane, tag in lanes])


def _teach(model: Model, lessons: list[LabelledWords], seed: int) -> Model:
    labels = {label: label for label in model.labels}
    taught = add_namer(model, lessons, labels, seed=seed, settings=_GENTLY)
    return taught.with_card(settings=model.card["settings"])
