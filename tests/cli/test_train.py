import json
from pathlib import Path

import pytest

import hancut

CORPUS = Path(__file__).parents[1] / "data" / "tagged.txt"


@pytest.mark.parametrize("method", ["perceptron", "hmm"])
def test_train_then_info(run, tmp_path, method):
    model = tmp_path / "my.hancut"
    result = run(["train", CORPUS, "-o", model, "--method", method, "--pos", "--dev", CORPUS])
    assert (result.exit_code, result.stdout) == (0, "")
    assert "development F1" in result.stderr
    assert ("北京", "ns") in hancut.Segmenter(model).tag("我爱北京天安门。")
    assert json.loads(run(["info", model, "--json"]).stdout)["method"] == method
    assert ("Likeliest characters" in run(["info", model]).stdout) == (method == "hmm")


def test_standard_input_in_gbk(run, tmp_path, tagged_corpus):
    data = CORPUS.read_text("utf-8").encode("gbk")
    assert run(["train", "-o", tmp_path / "piped.hancut"], input=data).exit_code == 0
    assert hancut.Model.load(tmp_path / "piped.hancut").tables == hancut.train(tagged_corpus).tables


def test_info_credits_every_source(run):
    shown = run("info", env={"COLUMNS": "1000"}).stdout
    for source in hancut.Model.load().card["sources"]:
        assert source["name"] in shown
        assert source["credit"] in shown
