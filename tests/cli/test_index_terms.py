import json

import hancut

TEXTS = ["這家圖書館的ｉPhone15", "", "⼈民的𠮷野家"]


def test_cut_writes_index_terms(run):
    lines = run("cut --index-terms", input="\n".join(TEXTS)).stdout.splitlines()
    assert [line.split() for line in lines] == list(map(hancut.index_terms, TEXTS))
    assert "no use" in run("cut --index-terms --search --text 茶").stderr


def test_a_column_gets_index_terms(run, tmp_path):
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"t": text}) + "\n" for text in TEXTS))
    rows = run("cut --index-terms --column t in.jsonl").stdout.splitlines()
    assert [json.loads(row)["words"] for row in rows] == list(map(hancut.index_terms, TEXTS))
