import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def documents():
    Path("docs").mkdir()
    Path("docs/a.txt").write_text("熊猫，竹子。\n熊猫，问题。\n", encoding="utf-8")
    Path("docs/b.txt").write_text("熊猫，北京。\n", encoding="utf-8")


def columns(result):
    assert result.exit_code == 0, result.output
    return [line.split("\t")[:-1] for line in result.stdout.splitlines()]


def test_one_document_from_anywhere(run):
    assert columns(run("keywords docs/a.txt -n 2")) == [["熊猫"], ["竹子"]]
    assert (
        run("keywords", input=Path("docs/a.txt").read_bytes()).stdout
        == run("keywords docs/a.txt").stdout
    )
    assert run("keywords --text 熊猫，北京。").stdout == run("keywords docs/b.txt").stdout


def test_several_documents_are_named(run):
    assert [Path(name).name for name, _ in columns(run("keywords docs -n 1"))] == ["a.txt", "b.txt"]
    assert [name for name, _ in columns(run("keywords docs/a.txt --lines"))] == ["1", "1", "2", "2"]


def test_json_and_stop_words(run):
    Path("stop.txt").write_text("北京\n", encoding="utf-8")
    result = run("keywords docs/b.txt --json --stop-words stop.txt --method textrank")
    assert json.loads(result.stdout) == {
        "document": "docs/b.txt",
        "keywords": [{"word": "熊猫", "weight": 1.0}],
    }


def test_a_fitted_table_changes_the_order(run):
    assert columns(run("keywords docs/b.txt -n 1")) == [["熊猫"]]
    assert run("keywords docs --fit-idf my.idf").stdout == ""
    assert columns(run("keywords docs/b.txt -n 1 --idf my.idf")) == [["北京"]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("docs --fit-idf docs/a.txt", "also an input"),
        ("docs -o docs/a.txt", "also an input"),
        ("docs/a.txt --fit-idf my.idf", "at least two documents"),
        ("docs --fit-idf my.idf -n 3", "--top has no use"),
        ("docs --idf absent.txt", "no such file"),
        ("docs --text 北京", "not both"),
    ],
)
def test_mistakes_get_a_message(run, arguments, message):
    result = run(f"keywords {arguments}")
    assert result.exit_code != 0
    assert message in result.stderr


def test_together_makes_one_document(run):
    Path("all.txt").write_bytes(Path("docs/a.txt").read_bytes() + Path("docs/b.txt").read_bytes())
    assert columns(run("keywords docs --together")) == columns(run("keywords all.txt"))
    assert "--lines has no use" in run("keywords docs --together --lines").stderr
