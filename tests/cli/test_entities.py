import json
from pathlib import Path

import pytest

import hancut
from hancut.corpus.entities import read_entities

TEXT = "2026年3月5日，李明在北京大学花了三百万元。"
JOINED = "2026年3月5日/TIME; 李明/PER; 北京大学/ORG; 三百万元/QUANTITY"
RECORDS = [entity._asdict() for entity in hancut.entities(TEXT)]


def test_a_line_out_for_each_line_in(run):
    assert run("entities", input=f"{TEXT}\n\n很好\n{TEXT}").stdout == f"{JOINED}\n\n\n{JOINED}\n"


def test_labels_are_chosen_in_any_case_and_checked(run):
    for labels in "-l per,ORG", "--label PER --label org", "--labels PER，ORG":
        assert run(f"entities -t {TEXT} -d | {labels}").stdout == "李明/PER|北京大学/ORG\n"
    assert "only PER, LOC, ORG, TIME, QUANTITY" in run(f"entities -t {TEXT} -l NAME").stderr
    assert "no entities" in run(f"entities -t {TEXT} -m hmm").stderr
    assert run(f"entities -t {TEXT} --json -d ,").exit_code == 2


def test_json_lines_are_an_entity_corpus(run):
    lines = [f' "𠮷\ufeff\\\t{TEXT}', "很好"]
    run("entities -o found.jsonl", input="\n".join(lines))
    assert read_entities("found.jsonl") == [
        (line, [entity[1:] for entity in hancut.entities(line)]) for line in lines
    ]
    assert json.loads(run("evaluate --entities --json found.jsonl").stdout)["f1"] == 1


def test_a_column_of_csv_or_json_lines(run):
    table = f"id,text\n007,{TEXT}\n2,\n"
    assert run("entities -c text", input=table).stdout == (
        f"id,text,entities\n007,{TEXT},{JOINED}\n2,,\n"
    )
    assert '[{""text"":""李明""' in run("entities -c text -l PER --json", input=table).stdout
    records = f'{{"text":"{TEXT}"}}\n{{"text":null}}\n'
    rows = run("entities -c text", input=records).stdout.splitlines()
    assert [json.loads(row)["entities"] for row in rows] == [RECORDS, None]


def test_a_column_of_parquet(run):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    pq.write_table(table := pa.table({"text": [TEXT, None, ""]}), "in.parquet")
    run("entities in.parquet -c text -o out.parquet")
    column = pq.read_table("out.parquet")["entities"]
    assert column.to_pylist() == [RECORDS, None, []]
    assert column.type == hancut.entities_arrow(table["text"]).type


def test_a_column_of_a_workbook(run):
    openpyxl = pytest.importorskip("openpyxl")
    book = openpyxl.Workbook()
    book.active.append(["text"])
    book.active.append([TEXT])
    book.save("in.xlsx")
    run("entities in.xlsx -c text --into names -o out.xlsx")
    rows = list(openpyxl.load_workbook("out.xlsx").active.values)
    assert rows == [("text", "names"), (TEXT, JOINED)]


@pytest.fixture
def dishes():
    records = [
        {"text": f"{before}{dish}。", "entities": [[len(before), len(before + dish), "DISH"]]}
        for before in ("我想吃", "他点了", "今天的菜是")
        for dish in ("饺子", "红烧肉", "面条", "豆腐")
    ]
    Path("dishes.jsonl").write_text("".join(f"{json.dumps(r)}\n" for r in records * 3))
    return "dishes.jsonl"


@pytest.mark.parametrize(("base", "kept"), [("", []), ("--from default", ["PER", "LOC", "ORG"])])
def test_train_learns_labels(run, dishes, base, kept):
    result = run(f"train --entities {dishes} --dev {dishes} -o my.hancut {base}")
    assert "development entity F1" in result.stderr
    assert json.loads(run("info my.hancut --json").stdout)["labels"] == [*kept, "DISH"]
    assert run("entities -m my.hancut -l dish -t 他点了饺子。").stdout == "饺子/DISH\n"


def test_train_says_when_the_flag_is_missing_or_others_are_not_for_it(run, dishes):
    assert "add --entities" in run(f"train {dishes} -o my.hancut").stderr
    assert "add --entities" in run("train -o my.hancut", input=Path(dishes).read_text()).stderr
    assert "--pos has no use" in run(f"train {dishes} --entities --pos -o my.hancut").stderr
    assert not Path("my.hancut").exists()
