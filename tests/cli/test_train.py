import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import hancut
from hancut.cli import main

CORPUS = Path(__file__).parents[1] / "data" / "tagged.txt"


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), **options)


@pytest.mark.parametrize("method", ["perceptron", "hmm"])
def test_train_then_info(tmp_path, method):
    model = tmp_path / "my.hancut"
    result = run("train", CORPUS, "-o", model, "--method", method, "--pos", "--dev", CORPUS)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "development F1" in result.stderr
    assert ("北京", "ns") in hancut.Segmenter(model).tag("我爱北京天安门。")
    assert json.loads(run("info", model, "--json").stdout)["method"] == method
    assert ("Likeliest characters" in run("info", model).stdout) == (method == "hmm")


def test_standard_input_in_gbk(tmp_path, tagged_corpus):
    data = CORPUS.read_text("utf-8").encode("gbk")
    assert run("train", "-o", tmp_path / "piped.hancut", input=data).exit_code == 0
    assert hancut.Model.load(tmp_path / "piped.hancut").tables == hancut.train(tagged_corpus).tables


def test_the_model_may_not_replace_its_corpus(tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_bytes(CORPUS.read_bytes())
    result = run("train", corpus, "-o", corpus)
    assert "also an input" in result.stderr
    assert corpus.read_bytes() == CORPUS.read_bytes()
