import io

import pytest
from click.testing import CliRunner

import hancut
from hancut.cli import main

CORPUS = """\
我/r 爱/v 北京/ns 天安门/ns 。/x
他/r 来到/v 北京/ns ，/x 我/r 来到/v 上海/ns 。/x
今天/t 的/uj 天气/n 很/d 好/a ！/x
"""


@pytest.fixture(scope="session")
def tagged_model():
    return hancut.train(io.StringIO(CORPUS * 5), method="hmm", pos=True)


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


@pytest.fixture
def hancut_command(tagged_model, tmp_path, monkeypatch):
    """Runs a command with the small model, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    tagged_model.save("small.hancut")

    def run(command, *arguments, input=None):
        return CliRunner().invoke(main, [command, "-m", "small.hancut", *arguments], input=input)

    return run
