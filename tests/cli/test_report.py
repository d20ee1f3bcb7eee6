import json
import re
from pathlib import Path

import pytest

import hancut
from hancut.evaluation import evaluate_output
from hancut.reports.evaluation import Side, evaluation_page


@pytest.fixture(autouse=True)
def files():
    gold = "我 爱 天安门\n他 去 天安门\n研究 生命\n看 <script>x\n"
    Path("gold").write_text(gold, "utf-8")
    Path("output").write_text("我爱 天安 门\n他 去 天安 门\n研究生 命\n看<script>x\n", "utf-8")
    hancut.train(["我 爱 天安门", "他 去 天安门", "研究 生命"] * 5, "hmm").save("model")


def rows(section, view=None):
    page = Path("report.html").read_text("utf-8")
    table = re.split("<h[23]", re.split(f"<h[23]>{section}<", page)[1])[0]
    if view:
        table = table.split(f'<div class="{view}">')[1].split("</div>")[0]
    return [
        [re.sub("<.*?>", "", cell) for cell in re.findall("<t[dh][ >].*?</t[dh]>", row)]
        for row in re.findall("<tr.*?</tr>", table, re.DOTALL)
    ]


def test_mistakes_are_sorted_into_kinds_and_counted_for_each_side(run):
    assert run("evaluate gold --predicted output --against model --html report.html").exit_code == 0
    assert rows("Scores")[0] == ["", "output", "model", "Difference"]
    assert rows("Scores")[1][:2] == ["Word F1", "20.00%"]
    assert rows("Scores")[2] == ["Crossing words per 1,000", "100.00", "0.00", "+100.00"]
    assert rows("Splits")[1] == ["天安门", "天安 / 门", "我爱天安门", "2", "0"]
    assert rows("Merges")[1] == ["我 / 爱", "我爱", "我爱天安门", "1", "0"]
    assert rows("Crossing words")[1] == ["研究 / 生命", "研究生 / 命", "研究生命", "1", "0"]


def test_real_errors_come_first(run):
    run("evaluate gold --predicted output --html report.html")
    page = Path("report.html").read_text("utf-8")
    assert re.findall("<h3>(.*)</h3>", page) == ["Crossing words", "Splits", "Merges"]
    assert "<input" not in page


def test_only_what_got_worse():
    gold = hancut.read_corpus(["天安门 研究 生命", "北京大学 宝钗 笑道", "天安门 前"])
    before = hancut.read_corpus(["天安 门 研究生命", "北京 大学 宝钗笑 道", "天安门 前"])
    after = hancut.read_corpus(["天安 门 研究生 命", "北京 大 学 宝钗笑道", "天安 门 前"])
    sides = [Side("", evaluate_output(output, gold), output) for output in (after, before)]
    Path("report.html").write_text(evaluation_page(gold, sides), "utf-8")
    assert [row[1:] for row in rows("Crossing words", "worse")[1:-1]] == [
        ["研究生 / 命", "天安门研究生命", "1"]
    ]
    assert rows("Splits", "worse")[1:-1] == [["天安门", "天安 / 门", "天安门前", "1"]]
    assert rows("Splits", "everything")[1][-2:] == ["2", "1"]
    assert rows("Merges", "worse") == []


def test_entity_mistakes(run):
    for name, entities in {
        "gold": [[0, 2, "PER"], [3, 7, "ORG"], [8, 10, "<b>"]],
        "output": [[0, 2, "ORG"], [3, 5, "ORG"], [7, 8, "PER"], [10, 12, "TIME"]],
    }.items():
        Path(name).write_text(
            json.dumps({"text": "周可在北京大学见李四两次", "entities": entities})
        )
    assert run("evaluate gold --entities --predicted output --html report.html").exit_code == 0
    assert rows("Missed")[1][:2] == ["李四 &lt;b&gt;", "–"]
    assert [row[:2] for row in rows("Not in the gold")[1:-1]] == [["–", "见 PER"]]
    assert rows("Wrong labels")[1][:2] == ["周可 PER", "周可 ORG"]
    assert rows("Wrong edges")[1][:2] == ["北京大学 ORG", "北京 ORG"]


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
