import itertools
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hancut.hmm import CategoricalHMM, ImpossibleSequenceError, reference
from hancut.hmm.inference import log


def test_two_steps_worked_out_on_paper(weather):
    # path   0 0: .6 × .1 × .7 × .5 = .021     0 1: .6 × .1 × .3 × .1 = .0018
    #        1 0: .4 × .6 × .4 × .5 = .048     1 1: .4 × .6 × .6 × .1 = .0144    in all .0852
    score, path = weather.decode([0, 2])
    assert (math.exp(score), path.tolist()) == (pytest.approx(0.048), [1, 0])
    assert math.exp(weather.score([0, 2])) == pytest.approx(0.0852)
    assert_allclose(weather.predict_proba([0, 2]) * 0.0852, [[0.0228, 0.0624], [0.069, 0.0162]])


@pytest.mark.parametrize("n_states", range(1, 7))
@pytest.mark.parametrize("zeros", [0, 0.5])
def test_against_every_path(assigned, random_tables, n_states, zeros):
    start, transitions, emissions = tables = random_tables(n_states, 4, n_states, zeros)
    model = assigned(*tables)
    X = model.sample(5, random_state=0)[0][:, 0]
    paths = np.array(list(itertools.product(range(n_states), repeat=5)))
    chances = start[paths[:, 0]] * emissions[paths, X].prod(1)
    chances *= transitions[paths[:, :-1], paths[:, 1:]].prod(1)
    marginals = [np.bincount(column, chances) / chances.sum() for column in paths.T]

    score, path = model.decode(X)
    assert math.exp(score) == pytest.approx(chances.max())
    assert chances[(paths == path).all(1)] == pytest.approx(chances.max())
    assert model.score(X) == pytest.approx(math.log(chances.sum()))
    assert_allclose(model.predict_proba(X), marginals, atol=1e-12)


@pytest.mark.parametrize("n_states", [1, 2, 3, 4, 5, 8, 11, 64])
@pytest.mark.parametrize("ties", [False, True])
def test_viterbi_equals_the_reference(assigned, random_tables, n_states, ties):
    tables = random_tables(n_states, 5, zeros=0.3)
    if ties:
        tables = [(table > 0) / (table > 0).sum(-1, keepdims=True) for table in tables]
    model = assigned(*tables)
    X = model.sample(100, random_state=1)[0][:, 0]
    start, transitions, emissions = map(log, tables)
    expected = reference.viterbi(start.tolist(), transitions.tolist(), emissions.T[X].tolist())
    score, path = model.decode(X)
    assert (score, path.tolist()) == expected


@pytest.mark.parametrize("n_states", [3, 6])
def test_sequences_are_independent(assigned, random_tables, n_states):
    model = assigned(*random_tables(n_states, 4))
    parts = [[], [0, 1, 3], [2], [], [3, 3, 1, 0], []]
    X, lengths = list(itertools.chain(*parts)), [len(part) for part in parts]
    for method in model.predict, model.predict_proba:
        assert_allclose(method(X, lengths), np.concatenate([method(part) for part in parts]))
    assert model.score(X, lengths) == pytest.approx(sum(map(model.score, parts)))


def test_a_long_sequence_does_not_underflow(assigned):
    model = assigned([0.5, 0.5], [[0.5, 0.5]] * 2, [[0.9, 0.1], [0.3, 0.7]])
    X = np.zeros(1_000_000, int)
    score, posteriors = model.score_samples(X)
    assert score == pytest.approx(len(X) * math.log(0.6))
    assert_allclose(posteriors[:, 0], 0.75)
    assert model.decode(X)[0] == pytest.approx(len(X) * math.log(0.45))


def test_a_state_can_win_from_far_behind(assigned):
    # State 1 trails by a factor of 9 ** 2000, which no float holds, and ends 9 times ahead.
    model = assigned([0.5, 0.5], np.eye(2), [[0.9, 0.1], [0.1, 0.9]])
    score, posteriors = model.score_samples([0] * 2000 + [1] * 2001)
    assert score == pytest.approx(math.log(0.5) + 2000 * math.log(0.09))
    assert_allclose(posteriors, [[0.1, 0.9]] * 4001)


def test_the_only_path_can_be_very_unlikely(assigned):
    model = assigned([1, 1e-300], np.eye(2), [[1, 0], [1e-300, 1]])
    assert model.score([0, 0, 1]) == pytest.approx(3 * math.log(1e-300))
    assert_allclose(model.predict_proba([0, 0, 1]), [[0, 1]] * 3)


def test_an_unreachable_state_that_fits_better_does_no_harm(assigned):
    model = assigned([1, 0], np.eye(2), [[0.01, 0.99], [1, 0]])
    assert_allclose(model.predict_proba([0] * 1000), [[1, 0]] * 1000)


@pytest.mark.parametrize("n_states", [2, 5])
def test_impossible_sequences_are_named(assigned, n_states):
    model = assigned(np.full(n_states, 1 / n_states), np.eye(n_states), np.eye(n_states))
    X, lengths = [0, 0, 1, 1, 0, 0], [2, 4]
    assert model.score(X, lengths) == -math.inf
    for method in model.predict, model.decode, model.predict_proba, model.score_samples:
        with pytest.raises(ImpossibleSequenceError, match=r"sequence 1 is impossible.* step 2 "):
            method(X, lengths)


@pytest.mark.parametrize("repeats", [1, 5])  # fewer steps than symbols, and more
def test_an_unseen_symbol_is_a_missing_observation(weather, repeats):
    known = [0] * repeats
    total = sum(math.exp(weather.score([*known, symbol])) for symbol in range(3))
    assert math.exp(weather.score([*known, 99])) == pytest.approx(total)


def test_a_table_indexed_by_code_point(assigned):
    emissions = np.full((4, 65536), 0.5 / 65536)
    emissions[range(4), [ord(char) for char in "天安门我"]] += 0.5
    transitions = [[0, 0.5, 0.5, 0], [0, 0.5, 0.5, 0], [0.5, 0, 0, 0.5], [0.5, 0, 0, 0.5]]
    model = assigned([0.5, 0, 0, 0.5], transitions, emissions, n_components=4)
    assert_array_equal(model.predict([[ord(char)] for char in "我天😀门"]), [3, 0, 1, 2])


def test_samples_follow_the_tables(weather):
    X, states = weather.sample(50_000, random_state=0)
    assert (X.shape, states.shape) == ((50_000, 1), (50_000,))
    counted = type(weather)(alpha=0).fit(X, states)
    assert_allclose(counted.transmat_, weather.transmat_, atol=0.02)
    assert_allclose(counted.emissionprob_, weather.emissionprob_, atol=0.02)


@pytest.mark.parametrize("seed", [int, np.random.RandomState, np.random.default_rng])
def test_samples_repeat_with_a_seed(weather, seed):
    assert_array_equal(weather.sample(30, seed(1))[0], weather.sample(30, seed(1))[0])


def test_a_sample_begins_at_currstate():
    model = CategoricalHMM(alpha=0).fit("abab", "XYXY")
    assert model.sample(3, currstate="Y")[1].tolist() == ["Y", "X", "Y"]
    with pytest.raises(ValueError, match="currstate must be one of"):
        model.sample(3, currstate="Z")


@pytest.mark.parametrize(
    ("moves", "shares"),
    [
        ([[0.7, 0.3], [0.4, 0.6]], [4 / 7, 3 / 7]),
        ([[0, 1], [1, 0]], [0.5, 0.5]),
        ([[0.5, 0.5], [0, 1]], [0, 1]),
        (np.eye(2), [0.5, 0.5]),
    ],
)
def test_stationary_distributions_worked_out_on_paper(moves, shares):
    model = CategoricalHMM()
    model.transmat_ = moves
    assert_allclose(model.get_stationary_distribution(), shares, atol=1e-12)


def test_scores_with_labels_worked_out_on_paper(weather):
    for y, chance in ([1, 0], 0.048), ([None, 1], 0.0162), ([-1, 1], 0.0162), ([0, 9], 0.0228):
        assert math.exp(weather.score([0, 2], y)) == pytest.approx(chance)
    with pytest.raises(ValueError, match="none of the labels"):
        weather.score([0, 2], "ab")


def test_samples_begin_at_the_start_and_avoid_zeros(assigned):
    X, states = assigned([0, 1], [[0, 1], [1, 0]], [[0, 0, 1], [1, 0, 0]]).sample(4)
    assert (X[:, 0].tolist(), states.tolist()) == ([0, 2, 0, 2], [1, 0, 1, 0])
