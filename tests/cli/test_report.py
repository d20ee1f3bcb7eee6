import json
import re
from pathlib import Path

import pytest

import hancut


@pytest.fixture(autouse=True)
def files():
    gold = "我 爱 天安门\n他 去 天安门\n研究 生命\n看 <script>x\n"
    Path("gold").write_text(gold, "utf-8")
    Path("output").write_text("我爱 天安 门\n他 去 天安 门\n研究生 命\n看<script>x\n", "utf-8")
    hancut.train(["我 爱 天安门", "他 去 天安门", "研究 生命"] * 5, "hmm").save("model")


def rows(section):
    page = Path("report.html").read_text("utf-8")
    table = page.split(f"<h2>{section}</h2>")[1].split("<h2>")[0]
    return [
        [re.sub("<.*?>", "", cell) for cell in re.findall("<t[dh][ >].*?</t[dh]>", row)]
        for row in re.findall("<tr.*?</tr>", table, re.DOTALL)
    ]


def test_mistakes_are_sorted_into_kinds_and_counted_for_each_side(run):
    assert run("evaluate gold --predicted output --against model --html report.html").exit_code == 0
    assert rows("Scores")[0] == ["", "output", "model", "Difference"]
    assert rows("Scores")[1][:2] == ["Word F1", "20.00%"]
    assert rows("Wrong splits")[1] == ["天安门", "天安 / 门", "我爱天安门", "2", "0"]
    assert rows("Wrong merges")[1] == ["我 / 爱", "我爱", "我爱天安门", "1", "0"]
    assert rows("Crossed boundaries")[1] == ["研究 / 生命", "研究生 / 命", "研究生命", "1", "0"]


def test_text_stays_text(run):
    assert "Words" in run("evaluate gold --predicted output --html report.html").stdout
    page = Path("report.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "<script" not in page


def test_the_other_model_gets_no_user_words(run):
    Path("words").write_text("我爱天安门\n", "utf-8")
    both = json.loads(run("evaluate gold -m model -u words --against model --json").stdout)
    assert both["against"] == json.loads(run("evaluate gold -m model --json").stdout)
    assert both["f1"] < both["against"]["f1"]
    assert "Against: model" in run("evaluate gold -m hmm --against model").stdout


@pytest.mark.parametrize("name", ["gold", "model"])
def test_a_report_never_replaces_an_input(run, name):
    assert "also an input" in run(f"evaluate gold --against model --html {name}").stderr
