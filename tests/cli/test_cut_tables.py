import csv
import io
import json
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ('id,text\n007,"我爱北京"', 'id,text,words\n007,"我爱北京",我 爱 北京\n'),
        ('Text;n\r\n我爱;"a\r\nb"\r\n', 'Text;n;words\r\n我爱;"a\r\nb";我 爱\r\n'),
        ("text\tn\r我爱\t1,5\r", "text\tn\twords\r我爱\t1,5\t我 爱\r"),
        ("text\n\nn,text\n\n1,我爱\n,\n", "text\n\nn,text,words\n\n1,我爱,我 爱\n,,\n"),
        ("text,a,b\n我爱\n我,1,2,,\n", "text,a,b,words\n我爱,,,我 爱\n我,1,2,我\n"),
        ('text\n我,他\n"我"爱\n', 'text,words\n"我,他","我 , 他"\n"""我""爱",""" 我 "" 爱"\n'),
        ('text\tn\n"我\t1\n他\t2\n', 'text\tn\twords\n"""我"\t1\t""" 我"\n他\t2\t他\n'),
        ('"a\nb",text\n1,"我\n爱"\n', '"a\nb",text,words\n1,"我\n爱",我 爱\n'),
        ("\ufefftext\n我爱\n", "\ufefftext,words\n我爱,我 爱\n"),
        ("n,text\n", "n,text,words\n"),
        ("n,text\n1,我\n2,a|text|b\n", "n,text,words\n1,我,我\n2,a|text|b,a | text | b\n"),
        ("text\n我\na|text|b\n", "text,words\n我,我\na|text|b,a | text | b\n"),
        (
            'n\ttext\n1\t"我\n2\t爱\n3\t他"\n',
            'n\ttext\twords\n1\t"""我"\t""" 我"\n2\t爱\t爱\n3\t他"\t"他 """\n',
        ),
        ('n\ttext\n1\t"我\n爱"\n', 'n\ttext\twords\n1\t"我\n爱"\t我 爱\n'),
    ],
)
def test_csv_as_it_is_saved(hancut_command, given, expected):
    result = hancut_command("cut", "-c", "text", input=given.encode())
    assert result.stdout_bytes.decode() == expected


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_excel_can_open_what_it_saved(hancut_command, encoding):
    given = "编号,评论\r\n1,今天的天气很好\r\n".encode(encoding)
    written = hancut_command("cut", "-c", "评论", "--into", "词", input=given).stdout_bytes.decode()
    assert written == "\ufeff编号,评论,词\r\n1,今天的天气很好,今天 的 天气 很 好\r\n"


@pytest.mark.parametrize("sign", "=+-@＝")
def test_the_new_cell_is_no_formula(hancut_command, sign):
    result = hancut_command("cut", "-c", "t", "-d", "", input=f't\n" {sign}1,{sign}2"\n')
    assert result.stdout.splitlines()[1] == f'" {sign}1,{sign}2","\'{sign}1,{sign}2"'


def test_a_long_csv_keeps_its_rows_and_order(hancut_command, segmenter):
    rows = [[str(n), f'我爱"北京"\r\n{n},' * 9] for n in range(8000)]
    with Path("in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["n", "text"], *rows])
    result = hancut_command("cut", "in.csv", "-c", "text", "-j", "4")
    assert list(csv.reader(io.StringIO(result.stdout_bytes.decode(), newline="")))[1:] == [
        [*row, " ".join(word for word in segmenter.cut(row[1]) if word.strip())] for row in rows
    ]


def test_json_lines_keep_what_was_written(hancut_command):
    given = '{"n": 1.10, "text": "\\u6211爱\\ud800"}\r\n\n{"text": null}\n{ }\n{"text": NaN}\n'
    assert hancut_command("cut", "-c", "text", input=given).stdout.splitlines() == [
        '{"n": 1.10, "text": "\\u6211爱\\ud800","words":["我","爱","\\ud800"]}',
        '{"text": null,"words":null}',
        '{"words":null}',
        '{"text": NaN,"words":null}',
    ]


@pytest.mark.parametrize(
    ("command", "name", "value"),
    [
        (["cut"], "words", ["我"]),
        (["tag"], "tagged", [{"word": "我", "tag": "r"}]),
        (["tokenize", "--tags"], "tokens", [{"text": "我", "start": 1, "end": 2, "tag": "r"}]),
    ],
)
def test_lists_in_json_lines_and_parquet(hancut_command, command, name, value):
    record = json.loads(hancut_command(*command, "-c", "t", input='{"t": " 我"}').stdout)
    assert record == {"t": " 我", name: value}
    table = pa.table({"t": [" 我", None, ""], "when": pa.array([1, 2, 3], pa.timestamp("ns"))})
    pq.write_table(table, "in.parquet")
    assert hancut_command(*command, "in.parquet", "-c", "t", "-o", "out.parquet").exit_code == 0
    written = pq.read_table("out.parquet")
    assert written.drop_columns(name) == table
    assert written[name].to_pylist() == [value, None, []]


@pytest.mark.parametrize("rows", [0, 30_000])
def test_parquet_of_no_and_many_row_groups(hancut_command, monkeypatch, rows):
    monkeypatch.setattr("hancut.files.parquet._ROW_GROUP_SIZE", 1000)
    texts = pa.array([f"我 {n % 999}" for n in range(rows)], pa.string())
    pq.write_table(pa.table({"t": texts.dictionary_encode()}), "in", row_group_size=7000)
    assert hancut_command("cut", "in", "-c", "t", "-o", "out", "-j", "4").exit_code == 0
    assert pq.read_table("out")["words"].to_pylist() == [t.split() for t in texts.to_pylist()]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (b"", "no column 'text'"),
        (b"a,b\n1,2\n", "no column 'text'; it begins 'a,b'"),
        (b"text,text\n", "several columns"),
        (b"text,words\n", "--into"),
        (b"n,text\n1,a\n2,a,b\n", "line 3: 3 cells under 2 headings"),
        (b'n,text\n1,"a\n2,b\n', "line 2: a quoted cell"),
        (b'{"body": "a"}\n', "no field 'text', only body"),
        (b'{"text": "a"}\n{"text": 5}\n', "line 2: the field 'text' is not a string"),
        (b'{"text": "a", "words": 1}\n', "--into"),
        (b'{\n"text": "a"}\n', "line 1: expected one whole JSON object"),
        (b'[{"text": "a"}]', "not an array"),
        (b"PK\x03\x04", "cannot read in as an .xlsx workbook"),
        (b"\xd0\xcf\x11\xe0", "save it as .xlsx or CSV"),
        (b"id,body\n1,a\n2,a|text|b\n", "no column 'text'"),
        (b"PAR1\x15 cut short", "cannot read in as Parquet"),
    ],
)
def test_mistakes_are_named_and_write_nothing(hancut_command, given, message):
    Path("in").write_bytes(given)
    assert message in hancut_command("cut", "in", "-c", "text", "-o", "out").stderr
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--column"),
        (["-c", "n"], "-o FILE.parquet"),
        (["-c", "n", "-o", "out.csv"], "rename out.csv"),
        (["-c", "n", "-o", "out"], "must hold strings"),
        (["-c", "text", "-o", "out"], "it has n"),
    ],
)
def test_mistakes_with_parquet(hancut_command, arguments, message):
    pq.write_table(pa.table({"n": [1]}), "in")
    assert message in hancut_command("cut", "in", *arguments).stderr


def test_a_quote_in_a_tsv_of_one_column_is_not_guessed_at(hancut_command):
    Path("in.tsv").write_text('text\n"好吃\n一般\n15"\n', "utf-8")
    assert "line 2: the quote" in hancut_command("cut", "in.tsv", "-c", "text").stderr


def test_records_without_the_field_may_come_first(hancut_command):
    given = '{"pad": "%s"}\n' % ("x" * 1000) * 1000 + '{"text": "我"}'
    assert hancut_command("cut", "-c", "text", input=given).stdout.endswith('["我"]}\n')


@pytest.mark.parametrize(
    ("unit", "times"),
    [("us", [datetime(9999, 12, 31), datetime(1, 1, 1, 1), None]), ("ns", [1, 10**18 + 1, None])],
)
def test_parquet_keeps_int96_timestamps_and_metadata(hancut_command, unit, times):
    table = pa.table({"t": ["我"] * 3, "when": pa.array(times, pa.timestamp(unit))})
    table = table.append_column("nested", pa.array([[t] for t in times], pa.list_(table[1].type)))
    with pq.ParquetWriter("in", table.schema, use_deprecated_int96_timestamps=True) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata({"origin": "survey"})
    assert (
        hancut_command("cut", "-c", "t", "-o", "out", input=Path("in").read_bytes()).exit_code == 0
    )
    written = pq.ParquetFile("out", coerce_int96_timestamp_unit=unit)
    assert written.read().drop_columns("words") == table
    assert written.schema.column(1).physical_type == "INT96"
    assert written.metadata.metadata[b"origin"] == b"survey"
