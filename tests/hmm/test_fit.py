import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hancut.errors import HancutError
from hancut.hmm import CategoricalHMM, ImpossibleSequenceError

WORDS = ["the", "dog", "barks", "the", "dog"]
TAGS = ["D", "N", "V", "D", "N"]


@pytest.fixture
def sticky(assigned):
    return assigned([0.5, 0.5], [[0.9, 0.1], [0.2, 0.8]], [[0.8, 0.15, 0.05], [0.05, 0.15, 0.8]])


def test_counting_worked_out_on_paper():
    model = CategoricalHMM(alpha=1).fit(WORDS, TAGS, [3, 2])
    assert model.classes_.tolist() == ["D", "N", "V"]
    assert model.symbols_.tolist() == ["barks", "dog", "the"]
    assert_allclose(model.startprob_, [3 / 5, 1 / 5, 1 / 5])
    # V ends the first sequence, so it has no move to D.
    assert_allclose(model.transmat_, [[0.2, 0.6, 0.2], [0.25, 0.25, 0.5], [1 / 3] * 3])
    assert_allclose(model.emissionprob_, [[0.2, 0.2, 0.6], [0.2, 0.6, 0.2], [0.5, 0.25, 0.25]])
    assert model.predict(["the", "wombat", "barks"]).tolist() == ["D", "N", "V"]


@pytest.mark.parametrize(
    "form",
    [
        tuple,
        iter,
        np.array,
        lambda items: np.array(items, dtype=object),
        lambda items: np.array(items)[:, np.newaxis],
        lambda items: [[item] for item in items],
    ],
)
@pytest.mark.parametrize("X", [WORDS, [2, 1, 0, 2, 1], [2.0, 1.0, 0.0, 2.0, 1.0]])
def test_forms_of_input(form, X):
    assert CategoricalHMM().fit(form(X), form(TAGS)).predict(form(X)).tolist() == TAGS


@pytest.mark.parametrize(
    "labels",
    [[10, 30], [True, False], [0.5, 1.5], [("B", "n"), ("E", "n")], [1, "1"], ["a", "a\0"]],
)
def test_any_labels_and_symbols_come_back_as_given(labels):
    model = CategoricalHMM(alpha=0).fit("甲乙甲乙", labels * 2)
    assert model.predict("甲乙").tolist() == labels
    X, states = model.sample(2)
    assert (X.tolist(), states.tolist()) == ([["甲"], ["乙"]], labels)


def test_n_features_leaves_room_for_more_symbols():
    assert CategoricalHMM(n_features=9).fit([0, 1], [0, 1]).emissionprob_.shape == (2, 9)


def test_a_new_fit_forgets_the_old_one():
    model = CategoricalHMM().fit(WORDS, TAGS).fit([0, 1], [5, 7])
    assert model.predict([0, 1]).tolist() == [5, 7]


def test_a_failed_fit_keeps_the_old_model():
    model = CategoricalHMM().fit(WORDS, TAGS)
    with pytest.raises(HancutError):
        model.fit(["x", "y"], ["A", "B"], [3])
    assert model.predict(WORDS).tolist() == TAGS


@pytest.mark.parametrize("alpha", [0, 0.01, 5])
def test_baum_welch_never_gets_worse(sticky, alpha):
    X, _ = sticky.sample(300, random_state=0)
    model = CategoricalHMM(3, alpha=alpha, n_iter=40, tol=0, random_state=0)
    model.fit(X, lengths=[100] * 3)
    assert (len(model.history_), model.converged_) == (40, False)
    assert np.diff(model.history_).min() > -1e-9


def test_baum_welch_recovers_the_model(sticky):
    X, _ = sticky.sample(20_000, random_state=0)
    model = CategoricalHMM(2, n_init=3, random_state=0).fit(X)
    order = np.argsort(model.emissionprob_[:, 2])
    assert model.converged_
    assert_allclose(model.emissionprob_[order], sticky.emissionprob_, atol=0.03)
    assert_allclose(model.transmat_[order][:, order], sticky.transmat_, atol=0.03)


def test_restarts_keep_the_best_run(sticky):
    X, _ = sticky.sample(200, random_state=0)
    params = {"n_components": 3, "alpha": 0, "n_iter": 3}
    rng = np.random.default_rng(5)
    runs = [CategoricalHMM(**params, random_state=rng).fit(X).score(X) for _ in range(6)]
    assert len(set(runs)) == 6
    assert CategoricalHMM(**params, n_init=6, random_state=5).fit(X).score(X) == max(runs)


def test_a_warm_start_carries_on():
    X = list("abcabbcaacb")
    whole = CategoricalHMM(2, n_iter=4, tol=0, random_state=0).fit(X)
    halves = CategoricalHMM(2, n_iter=2, tol=0, random_state=0, warm_start=True).fit(X).fit(X)
    assert_allclose(halves.emissionprob_, whole.emissionprob_)


def test_a_warm_start_keeps_zeros_and_guesses_missing_tables():
    model = CategoricalHMM(warm_start=True, random_state=0)
    model.startprob_, model.transmat_ = [1, 0], [[0.5, 0.5], [0, 1]]
    X = "a" * 300 + "b" * 300
    model.fit(X)
    assert model.startprob_[1] == model.transmat_[1, 0] == 0
    assert_array_equal(model.predict(X), [0] * 300 + [1] * 300)


def test_a_warm_start_keeps_the_labels():
    model = CategoricalHMM(warm_start=True).fit(WORDS, TAGS).fit(WORDS[:3] * 5)
    assert model.predict(WORDS).tolist() == TAGS
    with pytest.raises(HancutError, match="no column for"):
        model.fit(["wombat"])
    with pytest.raises(HancutError, match="'Z'"):
        model.fit(WORDS, ["Z", *[None] * 4])


def test_a_partly_labelled_update_against_every_path(assigned, random_tables):
    start, transitions, emissions = tables = random_tables(3, 2)
    X, y = [0, 1, 1, 0], [-1, 2, -1, 0]
    moves, emitted = np.zeros((3, 3)), np.zeros((3, 2))
    for path in itertools.product(range(3), [2], range(3), [0]):
        chance = start[path[0]] * transitions[path[:-1], path[1:]].prod()
        chance *= emissions[path, X].prod()
        np.add.at(moves, (path[:-1], path[1:]), chance)
        np.add.at(emitted, (path, X), chance)
    model = assigned(*tables, alpha=0, n_iter=1, warm_start=True).fit(X, y)
    assert_allclose(model.transmat_, moves / moves.sum(1, keepdims=True))
    assert_allclose(model.emissionprob_, emitted / emitted.sum(1, keepdims=True))


@pytest.mark.parametrize(("names", "blank"), [(["dry", "wet"], None), ([0, 1], -1), ("ab", -1)])
def test_a_few_labels_name_the_states(sticky, names, blank):
    sticky.classes_ = list(names)
    X, states = sticky.sample(3000, random_state=0)
    y = [state if step % 100 == 0 else blank for step, state in enumerate(states.tolist())]
    model = CategoricalHMM(2, random_state=0).fit(X, y)
    assert model.classes_.tolist() == list(names)
    assert (model.predict(X) == sticky.predict(X)).mean() > 0.95


def test_numbered_states_need_not_all_be_labelled():
    model = CategoricalHMM(3, random_state=0).fit([0, 1, 2] * 9, [2] + [-1] * 26)
    assert model.classes_.tolist() == [0, 1, 2]
    assert model.predict([0])[0] == 2


@pytest.mark.parametrize(
    "y", [[-1, 1, -1, 1], [-1, 0, 1, 0], [-1.0, 0.0, 1.0, 0.0], [-1, 0, 1, None]]
)
def test_minus_one_among_numbers_is_asked_about(y):
    labels = sorted(set(y) - {None})
    for n_components in None, len(labels):
        with pytest.raises(HancutError, match=r"unlabelled=None .* unlabelled=-1"):
            CategoricalHMM(n_components).fit("abcb", y)
    model = CategoricalHMM(unlabelled=None).fit("abcb", y)
    assert (model.classes_.tolist(), model.predict("a")[0]) == (labels, -1)
    assert CategoricalHMM(2, unlabelled=-1).fit("abcb", y).classes_.tolist() == [0, 1]


def test_a_fully_labelled_fit_keeps_frozen_tables_and_adds_priors():
    model = CategoricalHMM(params="se", startprob_prior=[2, 4], emissionprob_prior=1)
    model.transmat_ = [[0.3, 0.7], [0.6, 0.4]]
    model.fit("abab", "XYXY")
    assert_array_equal(model.transmat_, [[0.3, 0.7], [0.6, 0.4]])
    assert_allclose(model.startprob_, [2 / 5, 3 / 5])
    assert_array_equal(model.emissionprob_, np.eye(2))


def test_an_assigned_table_outside_params_is_not_drawn_again(weather):
    start, moves, emissions = weather.startprob_, weather.transmat_, weather.emissionprob_
    weather.params = "e"
    weather.fit([0, 1, 2, 2, 1])
    assert (weather.startprob_.tolist(), weather.transmat_.tolist()) == (start, moves)
    assert weather.emissionprob_.tolist() != emissions


def test_n_features_is_learned_but_binds_nothing():
    model = CategoricalHMM()
    assert [model.n_features, model.fit([0, 2], "ab").n_features] == [None, 3]
    assert (model.fit([0, 7], "ab").n_features, model.get_params()["n_features"]) == (8, None)


def test_labels_that_the_tables_forbid(assigned):
    model = assigned([1, 0], np.eye(2), [[1.0], [1.0]], warm_start=True)
    with pytest.raises(ImpossibleSequenceError):
        model.fit([0, 0], [None, 1])
