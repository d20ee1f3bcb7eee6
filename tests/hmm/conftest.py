import numpy as np
import pytest

from hancut.hmm import CategoricalHMM


@pytest.fixture
def assigned():
    """Makes a model from its three tables."""

    def make(start, transitions, emissions, kind=CategoricalHMM, **params):
        model = kind(**params)
        model.startprob_, model.transmat_, model.emissionprob_ = start, transitions, emissions
        return model

    return make


@pytest.fixture
def random_tables():
    def make(n_states, n_symbols, seed=0, zeros=0.0):
        rng = np.random.default_rng(seed)
        tables = []
        for shape in (n_states,), (n_states, n_states), (n_states, n_symbols):
            table = rng.random(shape)
            table[(rng.random(shape) < zeros) & (table < table.max(-1, keepdims=True))] = 0
            tables.append(table / table.sum(-1, keepdims=True))
        return tables

    return make


@pytest.fixture
def weather(assigned):
    return assigned([0.6, 0.4], [[0.7, 0.3], [0.4, 0.6]], [[0.1, 0.4, 0.5], [0.6, 0.3, 0.1]])
