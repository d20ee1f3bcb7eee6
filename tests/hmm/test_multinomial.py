import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

from hancut.errors import HancutError
from hancut.hmm import MultinomialHMM

X = [[2, 1, 0], [0, 0, 0], [0, 1, 3], [1, 0, 0]]
Y = ["a", "a", "b", "a"]


@pytest.mark.parametrize(
    "form", [list, np.array, np.float32, sparse.csr_matrix, sparse.csc_array, sparse.lil_array]
)
def test_counting_worked_out_on_paper(form):
    model = MultinomialHMM(alpha=1).fit(form(X), Y, [3, 1])
    assert_allclose(model.emissionprob_, [[4 / 7, 2 / 7, 1 / 7], [1 / 7, 2 / 7, 4 / 7]])
    assert_allclose(model.transmat_, [[0.5, 0.5], [0.5, 0.5]])
    assert model.predict(form(X), [3, 1]).tolist() == Y


def test_the_score_counts_every_order(assigned):
    model = assigned([1], [[1]], [[0.5, 0.5, 0]], MultinomialHMM)
    # Two heads and a tail can fall in three orders, and an empty row is certain.
    assert math.exp(model.score([[2, 1, 0], [0, 0, 0]])) == pytest.approx(3 / 8)
    assert model.score([[0, 0, 0]]) == 0

    repeats_and_a_stored_zero = sparse.csr_array(([1, 1, 1, 0], [0, 0, 1, 2], [0, 4]))
    assert math.exp(model.score(repeats_and_a_stored_zero)) == pytest.approx(3 / 8)
    assert repeats_and_a_stored_zero.nnz == 4


def test_huge_rows_do_not_underflow(assigned):
    model = assigned([1, 0], [[0.5, 0.5]] * 2, [[0.9, 0.1], [0.1, 0.9]], MultinomialHMM)
    score, posteriors = model.score_samples([[0, 10**6], [0, 10**6]])
    assert score == pytest.approx(10**6 * math.log(0.09) + math.log(0.5))
    assert_allclose(posteriors, np.eye(2))


def test_samples_have_n_trials(assigned):
    model = assigned([1, 0], [[0, 1], [1, 0]], np.eye(2), MultinomialHMM)
    with pytest.raises(HancutError, match="n_trials"):
        model.sample(2)
    assert_array_equal(model.set_params(n_trials=5).sample(300)[0], [[5, 0], [0, 5]] * 150)
    assert_array_equal(MultinomialHMM().fit(X, Y).sample(3)[0].sum(axis=1), [2, 2, 2])


def test_partly_labelled_rows():
    model = MultinomialHMM(random_state=0).fit(X * 5, Y + [None] * 16)
    assert model.predict([[5, 0, 0], [0, 0, 5]]).tolist() == ["a", "b"]


@pytest.mark.parametrize("symbols", [[[25105], [29233]], [25105, 29233], [["我", "爱"]]])
def test_one_symbol_a_step_points_to_categorical(assigned, symbols):
    model = assigned([1], [[1]], np.full((1, 65536), 1 / 65536), MultinomialHMM)
    for method in model.predict, model.fit:
        with pytest.raises(HancutError, match="use CategoricalHMM"):
            method(symbols)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf, None])
def test_bad_counts_are_refused(bad):
    with pytest.raises(HancutError, match="must hold counts"):
        MultinomialHMM().fit([[1, bad]], [0])


def test_the_wrong_width_is_refused():
    with pytest.raises(HancutError, match=r"X has 2 columns.* 3 columns"):
        MultinomialHMM().fit(X, Y).predict([[1, 2]])
