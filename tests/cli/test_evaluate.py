import json
from pathlib import Path

import pytest

import hancut


@pytest.fixture(autouse=True)
def files():
    Path("gold").write_text("我 爱 北京 天安门\n", encoding="utf-8")
    Path("output").write_text("我 / 爱 / 北京 / 天安 / 门\n", encoding="utf-8")


def test_json_has_f1_at_the_top(run):
    assert json.loads(run("evaluate gold --predicted output --json").stdout)["f1"] == 2 / 3


def test_table(run):
    rows = [line.split() for line in run("evaluate gold --predicted output").stdout.splitlines()]
    assert ["Words", "60.00%", "75.00%", "66.67%", "4", "5"] in rows
    assert ["M", "0", "0", "1", "0"] in rows


def test_a_model_and_an_output_file_exclude_each_other(run):
    assert "takes no --model" in run("evaluate gold --predicted output --model hmm").stderr


def test_a_model_file_with_user_words(run):
    hancut.train(["我 爱 北京 天安 门"] * 5, method="hmm").save("model")
    Path("words").write_text("天安门\n", encoding="utf-8")
    assert json.loads(run("evaluate gold -m model --json").stdout)["f1"] == 2 / 3
    assert json.loads(run("evaluate gold -m model -u words --json").stdout)["f1"] == 1
    assert "no such file" in run("evaluate gold -m model -u absent").stderr
