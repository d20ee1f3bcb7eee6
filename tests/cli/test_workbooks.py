"""--column in every command that reads raw text, and workbooks in and out."""

import json
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from hancut import IDF, HancutError, read_corpus
from hancut.cli._output import write_table
from hancut.cli._texts import Texts
from hancut.wordlist import read_word_list

REVIEWS = ["熊猫喜欢竹子", "", "北京的熊猫，北京的秋天"]


def save(name, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(name)
    return book


def values(name):
    return [list(row) for row in openpyxl.load_workbook(name).active.values]


@pytest.fixture(params=["csv", "xlsx", "jsonl", "parquet"])
def reviews(request):
    name, records = f"in.{request.param}", [{"stars": n, "text": t} for n, t in enumerate(REVIEWS)]
    rows = [("stars", "text"), *enumerate(REVIEWS)]
    if request.param == "parquet":
        pq.write_table(pa.Table.from_pylist(records), name)
    elif request.param == "jsonl":
        Path(name).write_text("\n".join(map(json.dumps, records)))
    else:
        write_table(rows[0], rows[1:], name)
    return name


@pytest.mark.parametrize("command", ["keywords --lines", "discover", "uncertain"])
def test_a_column_reads_as_its_lines_do(run, reviews, command):
    def results(arguments, **options):
        result = run(f"{command} {arguments}", **options)
        assert result.exit_code == 0, result.output
        return [line.split("\t")[-2:] for line in result.stdout.splitlines()]

    expected = results("", input="\n".join(REVIEWS))
    assert results(f"{reviews} -c text") == expected
    assert results("-c text", input=Path(reviews).read_bytes()) == expected


def test_texts_come_with_another_column(reviews):
    texts = Texts([reviews], False, None, "text", None, None)
    pairs = [pair for b in texts.batches("stars") for pair in zip(b.groups, b.texts, strict=True)]
    assert pairs == [(str(n), text) for n, text in enumerate(REVIEWS)]
    with pytest.raises(HancutError, match="'rating'"):
        list(texts.batches("rating"))


def test_a_workbook_gains_a_column_and_loses_nothing(hancut_command):
    rows = [["Reviews"], [], ["text", "id", "when"], ["我爱", "007", datetime(2024, 5, 1), "=1+1"]]
    book = save("in.xlsx", one=[*rows, [None, 8], ["＝我"]], other=[[1], [2]])
    book["one"]["E4"].font = book["one"]["H4"].font = Font(bold=True)
    (chart := BarChart()).add_data(Reference(book["other"], 1, 1, 1, 2))
    book["one"].add_chart(chart)
    book.save("in.xlsx")
    assert hancut_command("cut", "in.xlsx", "-c", "text", "-o", "out.xlsx").exit_code == 0
    before, after = values("in.xlsx"), values("out.xlsx")
    assert [row.pop(4) for row in after] == [None, None, "words", "我 爱", None, "＝ 我"]
    assert after == [row[:4] + row[5:] for row in before]
    with zipfile.ZipFile("in.xlsx") as old, zipfile.ZipFile("out.xlsx") as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet1.xml"]


def test_nothing_written_is_a_formula(hancut_command):
    given = "text,id\n=1+1,007\n#N/A,-5\na\x01_x0041_,\n"
    hancut_command("cut", "-c", "text", "-d", "", "-o", "a.xlsx", input=given)
    hancut_command("cut", "a.xlsx", "-c", "text", "-d", "", "--into", "=b", "-o", "b.xlsx")
    cells = [cell for row in openpyxl.load_workbook("b.xlsx").active for cell in row if cell.value]
    assert {cell.data_type for cell in cells} == {"s"}
    assert values("b.xlsx")[1] == ["=1+1", "007", "=1+1", "=1+1"]
    hancut_command("cut", "a.xlsx", "-c", "text", "-d", "", "--into", "b", "-o", "b.csv")
    assert Path("b.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "'=1+1,007,'=1+1,'=1+1",
        "#N/A,-5,#N/A,#N/A",
        "a\x01_x0041_,,a\x01_x0041_,a\x01_x0041_",
    ]


def test_a_cell_too_long_for_a_sheet_is_refused(hancut_command):
    result = hancut_command("cut", "-c", "t", "-o", "out.xlsx", input="t\n" + "我" * 20_000)
    assert "row 2 does not fit a sheet" in result.stderr
    assert not Path("out.xlsx").exists()


def test_the_sheet_is_the_one_with_the_column(run):
    save("in.xlsx", notes=[["body"], ["竹子"]], a=[["text"], ["熊猫"]], b=[["text"], ["北京"]])
    assert "竹子" in run("keywords in.xlsx -c body").stdout
    assert "'a', 'b': choose one with --sheet" in run("keywords in.xlsx -c text").stderr
    assert "北京" in run("keywords in.xlsx -c text --sheet b").stdout
    assert "no sheet 'c'" in run("keywords in.xlsx -c text --sheet c").stderr
    assert "--column" in run("keywords in.xlsx").stderr
    with pytest.raises(HancutError, match="several sheets"):
        read_word_list("in.xlsx")


def test_tables_are_written_as_their_names_say(run):
    plain = [line.split("\t") for line in run("keywords -t 熊猫，竹子").stdout.splitlines()]
    for name in ("out.xlsx", "out.csv"):
        run(f"keywords -t 熊猫，竹子 -o {name}")
        assert read_word_list(name).words == [word for word, _ in plain]
    assert values("out.xlsx") == [["word", "weight"], *([w, float(n)] for w, n in plain)]
    run("uncertain -t 熊猫喜欢竹子 -o doubts.xlsx")
    assert [s.words for s in read_corpus("doubts.xlsx")] == [
        run("cut -t 熊猫喜欢竹子").stdout.split()
    ]


@pytest.mark.parametrize("top", [[], [["词语", "权重"]]])
def test_a_list_or_idf_table_in_a_workbook(top):
    save("list.xlsx", words=[*top, ["Windows 11", 2], [], ["云杉", 1.5]], empty=[])
    assert read_word_list("list.xlsx").words == ["Windows 11", "云杉"]
    assert IDF.load("list.xlsx").weights == {"windows 11": 2, "云杉": 1.5}
