import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import sklearn
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from hancut.errors import HancutError
from hancut.hmm import CategoricalHMM, MultinomialHMM, NotFittedError

LENGTHS = [7, 20, 3, 30, 15, 25]
GROUPS = np.repeat(np.arange(len(LENGTHS)), LENGTHS)


@pytest.fixture
def routing():
    with sklearn.config_context(enable_metadata_routing=True):
        yield


@pytest.fixture
def steps(assigned):
    model = assigned([1, 0], [[0.9, 0.1], [0.1, 0.9]], [[0.8, 0.2, 0], [0, 0.2, 0.8]])
    return model.sample(sum(LENGTHS), random_state=0)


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


def test_a_pipeline_scores_and_routes_lengths(routing):
    texts, y = ["dear sir", "the bill", "dear madam", "the fee"], ["hi", "body"] * 2
    pipeline = make_pipeline(CountVectorizer(), MultinomialHMM(alpha=0))
    pipeline.fit(texts, y, lengths=[2, 2])
    assert pipeline[-1].transmat_.tolist() == [[0.5, 0.5], [1, 0]]
    # Each row has the chance 2 × 1/2 × 1/4, and a join between the sequences 1/2.
    assert pipeline.score(texts, y, lengths=[2, 2]) == pytest.approx(4 * np.log(1 / 4))
    with sklearn.config_context(enable_metadata_routing=False):
        assert pipeline.score(texts, y) == pytest.approx(4 * np.log(1 / 4) + np.log(1 / 2))
    assert pipeline.predict(["", ""], lengths=[1, 1]).tolist() == ["hi", "hi"]


@pytest.mark.parametrize("names", [[0, 1], ["dry", "wet"]])
def test_a_search_finds_the_better_alpha(steps, names):
    X, y = steps
    search = GridSearchCV(CategoricalHMM(), {"alpha": [1000, 0.1]}).fit(X, np.take(names, y))
    assert np.isfinite(search.cv_results_["mean_test_score"]).all()
    assert search.best_params_ == {"alpha": 0.1}


def test_a_search_without_labels_finds_the_number_of_states(routing):
    model = CategoricalHMM(n_init=3, random_state=0)
    search = GridSearchCV(model, {"n_components": [1, 2]}, cv=GroupKFold(3))
    assert search.fit(np.arange(100) % 2, groups=GROUPS).best_params_ == {"n_components": 2}


def test_folds_keep_their_sequences_apart(steps, routing):
    X, y = steps
    expected = []
    for train, test in GroupKFold(3).split(X, y, GROUPS):
        learned, held = (np.unique(GROUPS[part], return_counts=True)[1] for part in (train, test))
        model = CategoricalHMM().fit(X[train], y[train], learned)
        expected.append(model.score(X[test], y[test], held))
    scores = cross_val_score(CategoricalHMM(), X, y, cv=GroupKFold(3), params={"groups": GROUPS})
    assert scores.tolist() == expected


def test_a_request_may_be_renamed(steps, routing):
    X, y = steps
    pipeline = clone(make_pipeline(CategoricalHMM().set_fit_request(lengths="sizes")))
    expected = CategoricalHMM().fit(X, y, LENGTHS).startprob_
    assert_array_equal(pipeline.fit(X, y, sizes=LENGTHS)[0].startprob_, expected)


def test_lengths_in_cross_validation_point_to_groups(steps):
    with pytest.raises(HancutError, match="give it groups"):
        cross_val_score(CategoricalHMM(), *steps, params={"lengths": LENGTHS}, error_score="raise")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": "aba"}, "must lie together"),
        ({"groups": "ab"}, "groups names a sequence for 2"),
        ({"groups": ["a", None, "b"]}, "groups holds NaN"),
        ({"groups": "aab", "lengths": [2, 1]}, "not both"),
    ],
)
def test_bad_groups(weather, options, message):
    with pytest.raises(HancutError, match=message):
        weather.score([0, 1, 2], **options)


def test_a_fold_whose_labels_are_all_1_is_not_taken_for_lengths(steps):
    model = CategoricalHMM().fit(*steps)
    assert model.score([2, 2], [1, 1]) == model.score([2, 2], [1, 1], [2])
    assert model.score([2], [1]) == model.score([2])
    assert model.score([2, 2, 0], [2, 1]) == model.score([2, 2, 0], lengths=[2, 1])


def test_not_fitted_is_scikit_learns_error_too():
    with pytest.raises(sklearn.exceptions.NotFittedError) as caught:
        CategoricalHMM().predict([0])
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert isinstance(error, NotFittedError)
        assert isinstance(error, sklearn.exceptions.NotFittedError)


def test_pickles_of_the_first_release_still_work():
    pytest.importorskip("numpy._core", reason="this NumPy cannot read the arrays of NumPy 2")
    saved = pickle.loads((Path(__file__).parents[1] / "data" / "hmm-0.1.0.pickle").read_bytes())
    assert len(saved) == 3
    for model, X, states, score, sample in saved:
        assert model.predict(X).tolist() == states
        assert model.score(X) == pytest.approx(score)
        assert model.sample(5, 1)[0].tolist() == sample
        assert repr(clone(model)) == repr(model)
        assert model.set_params(n_components=2).fit(X).monitor_.converged


def test_neither_scipy_nor_scikit_learn_is_imported():
    script = """
import sys
from hancut.hmm import MultinomialHMM
MultinomialHMM(2).set_params(n_iter=2).fit([[1, 0], [0, 2]]).score([[1, 1]])
print({"scipy", "sklearn"} & sys.modules.keys())
"""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", script], env=env).strip() == b"set()"
