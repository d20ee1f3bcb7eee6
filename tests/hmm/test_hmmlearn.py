import os
import re
import subprocess
import sys

import numpy as np
import pytest
from hmmlearn import base
from hmmlearn import hmm as hmmlearn
from numpy.testing import assert_allclose, assert_array_equal

from hancut.hmm import CategoricalHMM, ConvergenceMonitor, MultinomialHMM

TABLES = "startprob_", "transmat_", "emissionprob_"
LENGTHS = [200, 1, 299]


@pytest.fixture(params=[2, 3, 4, 9])
def tables(request, random_tables):
    return random_tables(request.param, 6)


@pytest.fixture(params=[(CategoricalHMM, {}), (MultinomialHMM, {"n_trials": 7})])
def twins(request, assigned, tables):
    kind, params = request.param
    params = {**params, "n_components": len(tables[0]), "n_iter": 3, "tol": 0}
    ours = assigned(*tables, kind, alpha=0, init_params="", **params)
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


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"params": "e"},
        {"params": "st", "implementation": "log"},
        {"startprob_prior": 3.0, "transmat_prior": 0.9},
    ],
    ids=str,
)
def test_baum_welch_agrees_with_hmmlearn(twins, settings):
    ours, theirs, X = twins
    for model in ours, theirs:
        for name, value in settings.items():
            setattr(model, name, value)
        model.fit(X, LENGTHS)
    assert_allclose(ours.monitor_.history, list(theirs.monitor_.history))
    assert (ours.monitor_.iter, ours.monitor_.converged) == (theirs.monitor_.iter, True)
    assert ours.n_features == theirs.n_features
    for name in TABLES:
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-9)


def test_priors_may_be_tables_and_come_by_position(tables):
    priors = [1 + 5 * table for table in tables]
    X = np.arange(60)[:, np.newaxis] % 6
    ours, theirs = (
        kind(len(tables[0]), *priors[:2], emissionprob_prior=priors[2], n_iter=2, init_params="")
        for kind in (CategoricalHMM, hmmlearn.CategoricalHMM)
    )
    for model in ours, theirs:
        vars(model).update(zip(TABLES, tables, strict=True))
        model.fit(X)
    for name in TABLES:
        assert_allclose(getattr(ours, name), getattr(theirs, name))


def test_criteria_and_the_algorithm_agree_with_hmmlearn(twins):
    ours, theirs, X = twins
    ours.algorithm = theirs.algorithm = "map"
    assert_array_equal(ours.predict(X, LENGTHS), theirs.predict(X, LENGTHS))
    assert ours.aic(X, LENGTHS) == pytest.approx(theirs.aic(X, LENGTHS))
    assert ours.bic(X, LENGTHS) == pytest.approx(theirs.bic(X, LENGTHS))
    assert_allclose(ours.get_stationary_distribution(), theirs.get_stationary_distribution())
    assert ours.score(X[:3], [1, 1, 1]) == pytest.approx(theirs.score(X[:3], [1, 1, 1]))


def test_init_params_keeps_only_the_other_tables(assigned, tables):
    def learned(init_params, seed):
        model = assigned(*tables, init_params=init_params, n_iter=1, random_state=seed)
        return model.fit(np.arange(60) % 6).history_

    assert learned("", 0) == learned("", 1) != learned("t", 0) != learned("t", 1)


def test_numpys_global_seed_holds():
    def run(seed):
        np.random.seed(seed)
        return CategoricalHMM(2, n_iter=2).fit("abcabc").sample(30)[0].tolist()

    assert run(0) == run(0) != run(1)


@pytest.mark.parametrize("monitor", [ConvergenceMonitor, base.ConvergenceMonitor])
@pytest.mark.parametrize("n_init", [1, 2])
def test_an_assigned_monitor_decides_when_to_stop(monitor, n_init):
    class Four(monitor):
        @property
        def converged(self):
            return self.iter == 4

    model = CategoricalHMM(2, alpha=0, n_init=n_init, random_state=0)
    model.monitor_ = Four(model.monitor_.tol, model.monitor_.n_iter, model.monitor_.verbose)
    assert len(model.fit("abcabbc").fit("abcabbc").history_) == model.monitor_.iter == 4


def test_the_monitor_follows_the_parameters_until_it_is_edited(capsys):
    model = CategoricalHMM(2, n_iter=2, tol=0, random_state=0).fit("abcabbc")
    model.set_params(n_iter=3, verbose=True).fit("abcabbc")
    printed = [float(line.split()[1]) for line in capsys.readouterr().err.splitlines()]
    assert printed == pytest.approx(model.monitor_.history)
    assert len(printed) == 3
    model.monitor_.tol = 1e9
    assert model.fit("abcabbc").monitor_.iter == 2


REDIRECTED = """
import sys, hmmlearn, pytest, hancut.hmm
hmmlearn.hmm = sys.modules["hmmlearn.hmm"] = hancut.hmm
modules = [f"hmmlearn.tests.test_{kind}_hmm" for kind in ("categorical", "multinomial")]
public = "not test_fit_with_init and not test__check_and_set"  # They call private methods.
status = pytest.main(["-q", "-p", "no:cacheprovider", "-k", public, "--pyargs", *modules])
assert all(sys.modules[name].hmm is hancut.hmm for name in modules)
sys.exit(status)
"""


def test_hmmlearns_own_tests_pass_with_the_import_redirected(tmp_path):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "HMMLEARN_SEED": "0"}
    command = [sys.executable, "-c", REDIRECTED]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 30
