import math

import numpy as np
import pytest

from hancut.errors import HancutError
from hancut.hmm import CategoricalHMM, NotFittedError


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("startprob_", [0.5, 0.4], "startprob_ must sum to 1, but sums to 0.9"),
        ("startprob_", [[0.5, 0.5]], r"startprob_ must have shape \(2,\)"),
        ("startprob_", [1.5, -0.5], "from 0 to 1"),
        ("startprob_", [], "must sum to 1"),
        ("startprob_", None, "startprob_ must have shape"),
        ("transmat_", [[1, 0], [0, 0]], "row 1 of transmat_ must sum to 1"),
        ("transmat_", np.eye(3), r"transmat_ must have shape \(2, 2\)"),
        ("transmat_", [[1, 0], [1]], "rectangular"),
        ("transmat_", [[1, 0], [math.nan, 1]], "NaN"),
        ("emissionprob_", [0.5, 0.5], "emissionprob_ must have shape"),
        ("emissionprob_", np.ones((3, 1)), "emissionprob_ must have shape"),
        ("emissionprob_", np.ones((2, 0)), "must sum to 1"),
        ("algorithm", "best", "'viterbi' or 'map'"),
        ("n_components", 3, "for 3 states"),
        ("classes_", ["a"], "classes_ names 1 states"),
        ("symbols_", ["a"], "symbols_ lists 1 symbols"),
        ("symbols_", ["a", "b", "c"], "X holds numbers"),
    ],
)
def test_bad_tables(weather, name, value, message):
    setattr(weather, name, value)
    with pytest.raises(HancutError, match=message):
        weather.predict([0, 1])


def test_tables_in_any_layout(weather):
    expected = weather.predict_proba([0, 1, 2, 2])
    weather.transmat_ = np.asfortranarray(weather.transmat_, dtype=">f4")
    weather.emissionprob_ = np.repeat(weather.emissionprob_, 2, axis=1)[:, ::2]
    X = np.array([2, 2, 1, 0])[::-1]
    X.flags.writeable = False
    assert weather.predict_proba(X) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("X", "lengths", "message"),
    [
        ([0, -1], None, "holds -1"),
        (np.uint64([2**63]), None, "must be from 0"),
        ([0, 0.5], None, "whole numbers"),
        ([0, math.nan], None, "NaN"),
        ([0, None], None, "whole numbers"),
        (["a"], None, "symbols_"),
        (None, None, "NoneType"),
        (np.zeros((2, 2), int), None, "MultinomialHMM"),
        ([[0, 1], [2]], None, "pass lengths"),
        ([0, 1], [1], "add up to 1, but there are 2"),
        ([0, 1], [2, 1, -1], "lengths must be from 0"),
        ([0, 1], [0.5, 1.5], "whole numbers"),
        ([0, 1], 2, "one-dimensional"),
    ],
)
def test_bad_observations(weather, X, lengths, message):
    with pytest.raises(HancutError, match=message):
        weather.predict(X, lengths)


@pytest.mark.parametrize("missing", [None, math.nan])
def test_a_missing_string_is_not_an_unseen_one(missing):
    model = CategoricalHMM().fit("ab", "XY")
    for method in model.predict, model.fit:
        with pytest.raises(HancutError, match="NaN"):
            method(["a", missing])


@pytest.mark.parametrize(
    ("params", "X", "y", "message"),
    [
        ({}, [], [], "empty"),
        ({}, [0, 1], None, "needs n_components"),
        ({}, [0, 1], [3], "too few. If they are lengths, they must add up to 2"),
        ({"n_components": 2}, [0, 1], [1, 1], "labels or lengths"),
        ({"params": "m"}, [0, 1], "ab", "params must be made of the letters"),
        ({"init_params": None}, [0, 1], "ab", "init_params must be"),
        ({"transmat_prior": [1, 2, 3]}, [0, 1], "ab", r"transmat_prior .* shape \(2, 2\)"),
        ({"startprob_prior": -1}, [0, 1], "ab", "startprob_prior must hold positive"),
        ({"n_components": 2, "implementation": "x"}, [0, 1], None, "'scaling' or 'log'"),
        ({}, [0, 1], ["a", math.nan], "None or -1"),
        ({}, [0, 10**12], [0, 1], "as strings"),
        ({"n_components": 10**12}, [0, 1], None, "cells"),
        ({"n_components": 3}, [0, 1], "ab", "Check n_components"),
        ({"n_components": 0}, [0, 1], None, "n_components must be"),
        ({"n_features": 1}, [0, 1], "ab", "X must be from 0 to 0"),
        ({"alpha": -1}, [0, 1], "ab", "alpha"),
        ({"alpha": math.nan}, [0, 1], "ab", "alpha"),
        ({"n_iter": 0}, [0, 1], None, "n_iter"),
        ({"n_init": 1.5}, [0, 1], None, "n_init"),
        ({"tol": None}, [0, 1], None, "tol"),
        ({"n_components": 2, "random_state": "x"}, [0, 1], None, "random_state"),
    ],
)
def test_bad_fits(params, X, y, message):
    with pytest.raises(HancutError, match=message):
        CategoricalHMM(**params).fit(X, y)


def test_missing_tables_are_named(weather):
    del weather.transmat_
    with pytest.raises(NotFittedError, match=r"assign transmat_$"):
        weather.predict([0])
