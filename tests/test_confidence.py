import math
import random
from itertools import product

import numpy as np
import pytest

import hancut
from hancut.calibration import calibrate
from hancut.evaluation import word_spans
from hancut.kernels.decode.posteriors import cut_probabilities, word_confidences
from hancut.tables import hmm_tables

TAGGED = [
    "研究/v 生命/n 的/u 起源/n",
    "研究生/n 命/n 好/a",
    "他/r 的/u 研究/n 好/a",
    "生命/n 起/v 源/n 于/p 海/n",
]
CORPUS = [
    hancut.Sentence(*map(list, zip(*(token.split("/") for token in line.split()), strict=True)))
    for line in TAGGED
]
TEXT = "研究生命的起源"


@pytest.fixture(scope="module", params=["hmm", "joint", "perceptron"])
def segmenter(request):
    method = "perceptron" if request.param == "perceptron" else "hmm"
    return hancut.Segmenter(hancut.train(CORPUS, method, pos=request.param == "joint"))


def cuttings(length):
    for cuts in product([False, True], repeat=length - 1):
        ends = [at for at, cut in enumerate([*cuts, True], 1) if cut]
        yield list(zip([0, *ends[:-1]], ends, strict=True))


def states_of(start, end):
    return [3] if end - start == 1 else [0, *[1] * (end - start - 2), 2]


def assert_matches_enumeration(segmenter, text, weight_of):
    weighted = [(spans, weight_of(spans)) for spans in cuttings(len(text))]
    total = sum(weight for _, weight in weighted)
    words = [
        sum(weight for spans, weight in weighted if span in spans) / total
        for span in word_spans(segmenter.cut(text))
    ]
    cuts = [
        sum(weight for spans, weight in weighted if any(at in span for span in spans)) / total
        for at in range(len(text) + 1)
    ]
    assert word_confidences(segmenter, text) == pytest.approx(words)
    assert list(cut_probabilities(segmenter, text)) == pytest.approx(cuts, abs=1e-6)


def test_a_counted_hmm_agrees_with_enumeration():
    model = hancut.train(CORPUS, "hmm")
    start, moves, emissions, characters = hmm_tables(model)

    def weight_of(spans):
        path = [state for span in spans for state in states_of(*span)]
        emitted = emissions[path, [characters.index(c) for c in TEXT]]
        return start[path[0]] * moves[path[:-1], path[1:]].prod() * emitted.prod()

    assert_matches_enumeration(hancut.Segmenter(model), TEXT, weight_of)


def test_a_joint_hmm_sums_over_tags():
    model = hancut.train(CORPUS, "hmm", pos=True)
    text, count = TEXT[:4], 4 * len(model.tags)
    bounds, candidates, emissions = (
        model.tables[f"joint.{name}"] for name in ("bounds", "candidates", "emissions")
    )
    into = np.asarray(model.tables["joint.transitions"], int).reshape(count, count + 1)
    columns = [
        {candidates[k]: emissions[k] for k in range(bounds[symbol], bounds[symbol + 1])}
        for symbol in model.scorer.alphabet.encode(text)
    ]

    def weight_of(spans):
        total = 0
        for tags in product(range(len(model.tags)), repeat=len(spans)):
            path = [
                4 * t + s for t, span in zip(tags, spans, strict=True) for s in states_of(*span)
            ]
            own = sum(c.get(state, -math.inf) for c, state in zip(columns, path, strict=True))
            total += math.exp((own + into[path, [count, *path[:-1]]].sum()) / model.points_per_nat)
        return total

    assert_matches_enumeration(hancut.Segmenter(model), text, weight_of)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "研",
        "a\0\ud800👩‍🔬 3.5%\r\n生命",
        "生" * 20_000,
        "研" + "x" * 20_000 + "究生" * 3000,
    ],
    ids=lambda text: ascii(text[:3]),
)
def test_every_word_has_a_probability(segmenter, text):
    confidences = word_confidences(segmenter, text)
    assert len(confidences) == len(segmenter.cut(text))
    assert all(0 <= confidence <= 1 for confidence in confidences)


def test_windows_leave_no_seams(segmenter):
    line = "他的研究生命起源于海，研究生的命好。"
    short, long = (word_confidences(segmenter, line * times) for times in (9, 1000))
    words = len(segmenter.cut(line * 9)) // 9
    middle = short[4 * words : 5 * words]
    assert long[4 * words : -4 * words] == pytest.approx(middle * 992, abs=1e-4)


def test_rules_and_user_words_are_certain(segmenter):
    own = hancut.Segmenter(segmenter.model)
    own.add_word("命的起", force=True)
    text = TEXT + " hello"
    found = dict(zip(own.cut(text), word_confidences(own, text), strict=True))
    assert [found["命的起"], found[" "], found["hello"]] == pytest.approx([1, 1, 1])


def test_none_is_not_text(segmenter):
    with pytest.raises(TypeError):
        word_confidences(segmenter, None)


def test_calibration_recovers_the_scale_that_the_labels_were_drawn_at():
    model = hancut.train(CORPUS, "hmm")
    start, moves, emissions, characters = hmm_tables(model)
    rng = random.Random(0)
    drawn = []
    for _ in range(1500):
        path = rng.choices(range(4), start)
        while len(path) < 20 or path[-1] < 2:
            path += rng.choices(range(4), moves[path[-1]])
        own = [rng.choices(characters[5:], emissions[state, 5:])[0] for state in path]
        marked = (c + " " * (state >= 2) for c, state in zip(own, path, strict=True))
        drawn.append(hancut.Sentence("".join(marked).split()))
    miscalibrated = model.with_card(points_per_nat=model.points_per_nat / 5)
    assert calibrate(miscalibrated, drawn) == pytest.approx(model.points_per_nat, rel=0.2)


def test_calibration_needs_whole_sentences(segmenter):
    partial = [hancut.Sentence(["研究", "生命的起源"], None, frozenset({1}))]
    assert calibrate(segmenter.model, partial) == segmenter.model.points_per_nat
