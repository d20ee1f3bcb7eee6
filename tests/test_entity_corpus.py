import gzip
import io
import json
from types import SimpleNamespace

import numpy as np
import pytest

from hancut.corpus.entities import annotation_of, read_entities
from hancut.errors import HancutError
from hancut.problems import InputWarning
from hancut.sentence import Named

TEXT = "周可在京见𠮷田茂"
SPANS = [(0, 2, "PER"), (3, 4, "LOC"), (5, 8, "PER")]
NAMED = Named(TEXT, SPANS)
BIO = "B-PER I-PER O B-LOC O B-PER I-PER I-PER"
WORDS = [
    ("周可", "B-PER"),
    ("在", "O"),
    ("京", "B-LOC"),
    ("见", "O"),
    ("𠮷田", "B-PER"),
    ("茂", "I-PER"),
]
UNER = "# sent_id = O\n" + "".join(f"{n}\t{w}\t{m}\t-\t-\n" for n, (w, m) in enumerate(WORDS, 1))


def columns(marks, form="{} {}\n", text=TEXT):
    return "".join(form.format(*row) for row in zip(text, marks.split(), strict=True)) + "\n"


def record(**fields):
    return json.dumps({"id": 1, "text": TEXT} | fields) + "\n"


def objects(*keys):
    return [dict(zip(keys, [*span, TEXT[span[0] : span[1]]], strict=False)) for span in SPANS]


def read(text):
    return read_entities(io.StringIO(text))


@pytest.mark.parametrize(
    "text",
    [
        record(entities=SPANS),
        record(entities=SPANS[::-1] + SPANS[:1]),
        record(entities=objects("start", "end", "label", "text")),
        record(entities=objects("start_offset", "end_offset", "label")),
        record(spans=objects("start", "end", "label")),
        record(label=SPANS),
        "\ufeff" + record(entities=SPANS) + "\n",
        columns(BIO),
        columns(BIO, "{}\t{}\t\r\n"),
        columns(BIO, "  {}  n  B-NP  {}\n"),
        columns(BIO, "{} {} S\n"),
        columns(BIO, '"{}"\t"{}"\n'),
        columns(BIO, "{}\t\t{}\n"),
        columns(BIO, "{1}\t{0}\n"),
        columns(BIO, "{}0\t{}\n"),
        "-DOCSTART- O\n\n# a remark\n" + columns(BIO),
        columns("B-PER E-PER O S-LOC O B-PER I-PER E-PER"),
        columns("B_PER E_PER O S_LOC O B_PER M_PER E_PER"),
        columns("B-PER L-PER O U-LOC O B-PER I-PER L-PER"),
        "".join(f"{word} {mark}\n" for word, mark in WORDS) + "\n",
        UNER,
    ],
)
def test_layouts(text):
    assert read(text * 2) == [NAMED, NAMED]


def test_one_json_array():
    assert read(json.dumps([NAMED._asdict()] * 2, indent=2)) == [NAMED, NAMED]


def test_files_and_folders(tmp_path):
    (tmp_path / "README.md").write_text("About these files")
    (tmp_path / "a.bio").write_bytes(columns(BIO).encode("gb18030"))
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(record(entities=SPANS).encode()))
    (tmp_path / "empty").touch()
    assert read_entities(tmp_path, encoding="gb18030") == [NAMED, NAMED]
    assert read_entities([str(tmp_path / "b.jsonl.gz"), NAMED]) == [NAMED, NAMED]


def test_records_in_memory():
    records = [
        NAMED,
        [TEXT, [(np.int64(start), end, label) for start, end, label in SPANS]],
        (TEXT, {"entities": SPANS}),
        (TEXT, [SimpleNamespace(**span) for span in objects("start", "end", "label")]),
        {"text": TEXT, "entities": SPANS},
    ]
    assert read_entities(iter([*records, (" ", [])])) == [NAMED] * 5
    assert read_entities(NAMED) == read_entities(records[-1]) == [NAMED]


def test_the_text_is_kept_as_it_is_and_an_entity_loses_its_outer_spaces():
    text = "\ufeff在 New York 住"
    line = json.dumps({"text": text, "entities": [[2, 12, "LOC"]]}, ensure_ascii=False)
    assert read(line) == [(text, [(3, 11, "LOC")])]


@pytest.mark.parametrize("form", ["{} {}\n", "{}\t{}\n"])
def test_characters_that_look_like_syntax(form):
    text = "[#O a\u3000B1"
    assert read(columns("O O B-X I-X I-X O O O", form, text)) == [(text, [(2, 5, "X")])]


def test_a_quote_is_a_token_however_it_is_saved():
    assert read('"\tO\n京\tB-LOC\n""""\tO\n') == [('"京"', [(1, 2, "LOC")])]


def test_latin_words_keep_a_space_between_them():
    assert read("在 O\nNew B-LOC\nYork I-LOC\nAl B-PER\n") == [
        ("在New York Al", [(1, 9, "LOC"), (10, 12, "PER")])
    ]


@pytest.mark.parametrize(
    ("marks", "message"),
    [
        ("I-PER I-PER O B-LOC O B-PER I-PER I-PER", "line 1: '周' continues no PER"),
        ("B-PER I-PER O S-LOC O B-PER I-PER E-PER", "line 2: '可' leaves its PER open"),
    ],
)
def test_marks_out_of_order(marks, message):
    with pytest.warns(InputWarning, match=message):
        assert read(columns(marks)) == [NAMED]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (record(entities=[[0, 2, "A"], [1, 3, "B"]]), "'周可' .* overlaps '可在'"),
        (record(entities=[[0, 2, "A"], [0, 2, "B"]]), "overlaps"),
        (record(entities=[[5, 9, "A"]]), "not a span of a text of 8 characters"),
        (record(entities=[[-1, 2, "A"]]), "not a span"),
        (record(entities=[[3, 3, "A"]]), "the end is excluded"),
        (record(entities=[{"start": 0, "end": 1, "label": "A", "text": "周可"}]), "not '周可'"),
        (record(entities=[["0", "2", "A"]]), "whole numbers"),
        (record(entities=[[0, 2]]), "not an entity"),
        (record(entities=[[0, 2, ""]]), "is empty"),
        (record(entities=[[0, 2, "A\x1b"]]), "control character"),
        (record(text="a b", entities=[[1, 2, "A"]]), "only whitespace"),
        (record(label="positive"), "needs a list"),
        (record(words=["周可"]), "needs a list"),
        (record(text=None, entities=[]), 'a record with "text"'),
        ('{"text": "周可', "not JSON"),
        ("[" * 100_000, "not JSON"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_record_is_named_by_its_line(line, message):
    with pytest.raises(HancutError, match=f"line 3: .*{message}"):
        read(record(entities=SPANS) + "\n" + line)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (columns(BIO) + "京\n", "line 10: '京' is not a character or word with a mark"),
        (columns(BIO) + "京 LOC\n", "line 10"),
        (columns("B E S S S B M E"), "line 1: .* has no label"),
        (columns("B-nr E-nr S-p S-ns S-v B-nr M-nr E-nr"), "words and their tags"),
        ("周可 在 京\n", "does not seem to mark entities"),
    ],
)
def test_bad_columns_and_corpora_of_words(text, message):
    with pytest.raises(HancutError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "annotation"),
    [
        (record(entities=SPANS), "entities"),
        (record(label=[]), "entities"),
        (columns(BIO), "entities"),
        (columns("B-NR E-NR O S-NS O B-NT M-NT E-NT"), "entities"),
        ("token tag\n" + columns(BIO), "entities"),
        ("今天 O\n下雨 O\n", "entities"),
        (UNER, "either"),
        (record(entities=SPANS, words=[TEXT]), "either"),
        (columns("B-nr E-nr O O O B-nr M-nr E-nr"), "either"),
        (record(words=[TEXT], label=["good"]), "words"),
        (columns("B E O O O B M E"), "words"),
        (columns("B-名 E-名 S-介 S-名 S-动 B-名 M-名 E-名"), "words"),
        ("周可/nr 在/p 京/ns", "words"),
        ("[[周可]]在京", "words"),
        ("", "words"),
    ],
)
def test_entities_are_told_from_words(text, annotation):
    assert annotation_of(text.split("\n")) == annotation


@pytest.mark.parametrize("label", ["loc", "ＬＯＣ", "LOC."])
def test_two_spellings_of_a_label_are_refused(label):
    with pytest.raises(HancutError, match=f"labels 'LOC' and '{label}'"):
        read_entities([("北京", [(0, 2, "LOC")]), ("上海", [(0, 2, label)])])
