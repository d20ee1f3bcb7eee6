import os
import pickle
import subprocess
import sys

import numpy as np
import pytest
from hmmlearn import hmm as hmmlearn
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from hancut.errors import HancutError
from hancut.hmm import CategoricalHMM, MultinomialHMM

LENGTHS = [200, 1, 299]


@pytest.fixture(params=[2, 3, 4, 9])
def tables(request, random_tables):
    return random_tables(request.param, 6)


@pytest.fixture(params=[(CategoricalHMM, {}), (MultinomialHMM, {"n_trials": 7})])
def twins(request, assigned, tables):
    kind, params = request.param
    params = {**params, "n_components": len(tables[0]), "n_iter": 3, "tol": 0}
    ours = assigned(*tables, kind, alpha=0, warm_start=True, **params)
    theirs = assigned(*tables, getattr(hmmlearn, kind.__name__), init_params="", **params)
    return ours, theirs, ours.sample(sum(LENGTHS), random_state=0)[0]


def test_inference_agrees_with_hmmlearn(twins):
    ours, theirs, X = twins
    assert ours.score(X, LENGTHS) == pytest.approx(theirs.score(X, LENGTHS))
    assert ours.decode(X, LENGTHS)[0] == pytest.approx(theirs.decode(X, LENGTHS)[0])
    assert_allclose(ours.predict_proba(X, LENGTHS), theirs.predict_proba(X, LENGTHS), atol=1e-9)
    for mine, other in zip(ours.decode(X, None, "map"), theirs.decode(X, None, "map"), strict=True):
        assert_allclose(mine, other)
    assert [part.shape for part in ours.sample(5)] == [part.shape for part in theirs.sample(5)]


def test_baum_welch_agrees_with_hmmlearn(twins):
    ours, theirs, X = twins
    ours.fit(X, lengths=LENGTHS)
    theirs.fit(X, LENGTHS)
    assert_allclose(ours.history_, list(theirs.monitor_.history))
    for name in "startprob_", "transmat_", "emissionprob_":
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9)


@pytest.mark.parametrize("model", [CategoricalHMM(3, n_features=5), MultinomialHMM(n_trials=2)])
def test_parameters_survive_cloning(model):
    assert clone(model.set_params(alpha=2)).get_params() == model.get_params()
    assert model.alpha == 2
    with pytest.raises(HancutError, match="no parameter 'beta'"):
        model.set_params(beta=1)


def test_a_pickle_is_fitted_and_a_clone_is_not():
    model = CategoricalHMM().fit("abab", "XYXY")
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict("ab"), ["X", "Y"])
    assert not hasattr(clone(model), "startprob_")


def test_in_a_pipeline():
    pipeline = make_pipeline(CountVectorizer(), MultinomialHMM())
    pipeline.fit(["dear sir", "the bill", "dear madam", "the fee"], np.array(["hi", "body"] * 2))
    assert pipeline.predict(["dear all", "unseen words"]).tolist() == ["hi", "body"]


def test_neither_scipy_nor_scikit_learn_is_imported():
    script = """
import sys
from hancut.hmm import MultinomialHMM
MultinomialHMM(2).set_params(n_iter=2).fit([[1, 0], [0, 2]]).score([[1, 1]])
print({"scipy", "sklearn"} & sys.modules.keys())
"""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=env).strip() == b"set()"
