import json
from pathlib import Path
from types import SimpleNamespace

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


def test_crossing_words_are_per_thousand_gold_words(run):
    Path("output").write_text("我 爱北 京 天安门\n", encoding="utf-8")
    assert json.loads(run("evaluate gold --predicted output --json").stdout)["crossing"] == 250
    rows = [line.split() for line in run("evaluate gold --predicted output").stdout.splitlines()]
    assert ["Crossing", "words", "per", "1,000", "250.00"] in rows


RECORD = '{"text": "周可在京", "entities": [[0, 2, "PER"], [3, 4, "LOC"]]}\n'
COLUMNS = "周 B-PER\n可 I-PER\n在 O\n京 B-LOC\n"


def test_entities_by_label(run, monkeypatch):
    found = [
        SimpleNamespace(start=0, end=2, label="PER"),
        SimpleNamespace(start=2, end=4, label="X"),
    ]
    monkeypatch.setattr(hancut.Segmenter, "entities", lambda self, text: found, raising=False)
    shown = run("evaluate --entities", input=COLUMNS).stdout
    assert [line.split() for line in shown.splitlines()[1:4]] == [
        ["Entities", "100.00%", "50.00%", "66.67%", "2", "1"],
        ["PER", "100.00%", "100.00%", "100.00%", "1", "1"],
        ["LOC", "0.00%", "0.00%", "0.00%", "1", "0"],
    ]
    assert "not scored: X (1)" in shown
    Path("output").write_text(RECORD, encoding="utf-8")
    command = "evaluate --entities --predicted output --against default --json"
    result = json.loads(run(command, input=COLUMNS).stdout)
    assert (result["f1"], result["against"]["labels"]["LOC"]["f1"]) == (1, 0)


@pytest.mark.parametrize("corpus", [RECORD, COLUMNS])
def test_an_entity_corpus_needs_the_flag(run, corpus):
    Path("folder").mkdir()
    Path("folder/names").write_text(corpus, encoding="utf-8")
    for source in "folder/names", "folder", "-":
        assert "not words: add --entities" in run(["evaluate", source], input=corpus).stderr


def test_a_corpus_of_both_is_scored_on_its_words(run):
    result = run("evaluate --json", input="1\t周可\tB-PER\t-\n2\t来\tO\t-\n")
    assert json.loads(result.stdout)["gold"] == 2
    assert "For its entities, add --entities" in result.stderr


def test_the_flag_refuses_words_and_their_options(run):
    assert "needs no --entities" in run("evaluate gold --entities").stderr
    assert "--vocabulary has no use" in run("evaluate gold --entities --vocabulary gold").stderr
