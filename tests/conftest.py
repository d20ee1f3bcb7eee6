import io
import signal
from pathlib import Path

import pytest
from hypothesis import settings

import hancut

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

THREE_SENTENCES = """\
我/r 爱/v 北京/ns 天安门/ns 。/x
他/r 来到/v 北京/ns ，/x 我/r 来到/v 上海/ns 。/x
今天/t 的/uj 天气/n 很/d 好/a ！/x
"""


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


@pytest.fixture(scope="session")
def tagged_model():
    """A joint HMM so small that its answers can be foreseen."""
    return hancut.train(io.StringIO(THREE_SENTENCES * 5), method="hmm", pos=True)


@pytest.fixture
def segmenter(tagged_model):
    segmenter = hancut.Segmenter(tagged_model)
    segmenter.add_word("New York", "nz", force=True)
    return segmenter


@pytest.fixture
def awkward():
    return [
        "我爱北京天安门。",
        "",
        " \t他来到 New York\u3000 了\r\n",
        "café 3.5% \x00 é\u0301\x7f\x80\u07ff\u0800\ud7ff\ue000\uffff",
        '𠮷野家👨‍👩‍👧🇨🇳"\\\U0010ffff',
        "今天的天气很好" * 700,
    ]


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_interrupts():
    """A shell's background job inherits Ctrl-C as ignored, and some tests send it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
