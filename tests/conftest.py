from pathlib import Path

import pytest
from hypothesis import settings

import hancut

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tagged_corpus():
    return hancut.read_corpus(Path(__file__).parent / "data" / "tagged.txt")


@pytest.fixture(scope="session")
def joint_model(tagged_corpus):
    return hancut.train(tagged_corpus, "hmm", pos=True)


@pytest.fixture(scope="session")
def small_model(tagged_corpus):
    return hancut.train(tagged_corpus)


@pytest.fixture(scope="session", params=["default", "hmm", "joint"])
def any_model(request, joint_model):
    """One model of each design."""
    return joint_model if request.param == "joint" else hancut.Model.load(request.param)
