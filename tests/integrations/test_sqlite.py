import json
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut

apsw = pytest.importorskip("apsw")

from hancut.sqlite import LONGEST_QUERY, match_query, register, search  # noqa: E402
from hancut.sqlite.tables import STAMP  # noqa: E402

CASES = Path(__file__).parents[1] / "data" / "names-terms-search.jsonl"
WORDS = "北京大学 北京 大学 图书馆 天安门 和 服务 和服 小猫 研究 生命 中华人民共和国中央人民政府"


@pytest.fixture
def segmenter(small_model):
    segmenter = hancut.Segmenter(small_model)
    for word in [*WORDS.split(), "维生素B12(片剂)", "New York", "C++"]:
        segmenter.add_word(word, force=True)
    segmenter.remove_word("和服")
    return segmenter


class Index:
    def __init__(self, segmenter, *texts):
        self.db = apsw.Connection(":memory:")
        register(self.db, segmenter)
        self.db.execute("CREATE VIRTUAL TABLE docs USING fts5(body, tokenize = 'hancut')")
        self.db.executemany("INSERT INTO docs VALUES (?)", [(text,) for text in texts])

    def find(self, query, select="highlight(docs, 0, '[', ']')"):
        sql = f"SELECT {select} FROM docs WHERE docs MATCH ? ORDER BY rowid"
        return [found for (found,) in self.db.execute(sql, (query,))]

    def vocabulary(self):
        self.db.execute("CREATE VIRTUAL TABLE words USING fts5vocab(docs, row)")
        return {term for (term,) in self.db.execute("SELECT term FROM words")} - {STAMP}


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("在北京大学图书馆", "北京大学", "在[北京大学]图书馆"),
        ("在北京大学图书馆", "北京", "在[北京]大学图书馆"),
        ("在北京大学图书馆", "大学", "在北京[大学]图书馆"),
        ("在北京大学图书馆", '"北京大学图书馆"', "在[北京大学图书馆]"),
        ("在北京大学图书馆", '"大学 图书馆"', "在北京[大学图书馆]"),
        ("在北京大学图书馆", "北京 + 大学", "在[北京大学]图书馆"),
        ("在北京大学图书馆", "NEAR(北京 图书馆, 2)", "在[北京]大学[图书馆]"),
        ("北京 大学", "北京大学", "[北京 大学]"),
        ("去天安门", "天安*", "去[天安]门"),
        ("去天安门", "天*", "去[天]安门"),
        ("喝红茶吧", "茶", "喝红[茶]吧"),
        ("他有糖尿病史", "糖尿病", "他有[糖尿病]史"),
        ("买了两节1号电池", "1号电池", "买了两节[1号电池]"),
        ("二手iPhone15", "iphone", "二手[iPhone]15"),
        ("用node.js写", "node", "用[node].js写"),
        ("這家圖書館", "图书馆", "這家[圖書館]"),
        ("这家图书馆", "圖書館", "这家[图书馆]"),
        ("学C#和C语言", '"c＃"', "学[C#]和C语言"),
        ("学C#和C语言", "c", "学[C#]和[C]语言"),
        ("北京大学", "京* + 大学", "北[京大学]"),
        ("𠮷😀é，天安门。", "天安门", "𠮷😀é，[天安门]。"),
        ("用Ｐｙｔｈｏｎ３写", "PYTHON3", "用[Ｐｙｔｈｏｎ３]写"),
        ("用Python写", "ｐｙ*", "用[Python]写"),
        ("去cafe\u0301吧", "CAFÉ", "去[cafe\u0301]吧"),
        ("Straße", "strasse", "[Straße]"),
        ("好👍🏽！", "👍🏽", "好[👍🏽]！"),
        ("我❤️你", "❤", "我[❤️]你"),
        ("见https://example.com/a", '"example.com"', "见https://[example.com]/a"),
        ("吃维生素B12(片剂)吧", "b12", "吃维生素[B12](片剂)吧"),
        ("去New York吧", '"new york"', "去[New York]吧"),
        ("学C++和C", '"c++"', "学[C++]和C"),
        (
            "中华人民共和国中央人民政府",
            "中华人民共和国中央人民政府",
            "[中华人民共和国中央人民政府]",
        ),
    ],
)
def test_highlights_cover_exactly_what_matched(segmenter, text, query, expected):
    assert Index(segmenter, text).find(query) == [expected]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("北京大学图书馆", '"北京 图书馆"'),
        ("北京大学图书馆", '"大学 北京"'),
        ("北京大学", "北* + 大学"),
        ("学C语言", '"C#"'),
        ("学C语言", '"C++"'),
        ("3.14", "314"),
        ("notebook", "note"),
        ("北京，天安门。", '"，"'),
    ],
)
def test_parts_of_latin_words_and_broken_phrases_do_not_match(segmenter, text, query):
    assert Index(segmenter, text).find(query) == []


def test_a_snippet_is_cut_around_the_match(segmenter):
    index = Index(segmenter, "研究生命。" * 20 + "去北京大学。" + "研究生命。" * 20)
    (snippet,) = index.find("北京", "snippet(docs, 0, '[', ']', '…', 8)")
    assert snippet == "…生命。去[北京]大学。研…"


def test_punctuation_is_not_indexed(segmenter):
    index = Index(segmenter, "“北京”，(ＡＢ)… \t\0\u200b！", "", None)
    assert index.vocabulary() == {"北", "京", "ab"}


def test_bytes_that_are_not_utf8_keep_their_offsets(segmenter):
    index = Index(segmenter, b"\xff\xe5 " + "北京".encode())
    found = index.find("北京", "CAST(highlight(docs, 0, '[', ']') AS BLOB)")
    assert found == [b"\xff\xe5 " + "[北京]".encode()]


def test_rows_can_be_deleted_after_the_segmenter_changes(segmenter):
    index = Index(segmenter, "天安门图书馆", "北京")
    segmenter.add_word("门图", force=True)
    index.db.execute("DELETE FROM docs WHERE rowid = 1")
    index.db.execute("INSERT INTO docs(docs) VALUES ('integrity-check')")
    assert index.vocabulary() == {"北", "京"}


def test_mistakes_in_setting_up_are_named(segmenter):
    connection = sqlite3.connect(":memory:")
    with pytest.raises(TypeError, match=r"apsw\.Connection"):
        register(connection)
    connection.close()
    with pytest.raises(hancut.HancutError, match="no arguments"):
        Index(segmenter).db.execute("CREATE VIRTUAL TABLE t USING fts5(a, tokenize = 'hancut x')")


@pytest.mark.parametrize("detail", ["detail=column", "DETAIL = 'none'"])
def test_a_table_that_could_find_no_word_is_refused(segmenter, detail):
    db = Index(segmenter).db
    with pytest.raises(hancut.HancutError, match="detail=full"):
        db.execute(f"CREATE VIRTUAL TABLE t USING fts5(a, tokenize = 'hancut', {detail})")
    db.execute(f"CREATE VIRTUAL TABLE t USING fts5(hancut, {detail})")


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("图书馆北京", [1]),
        ("北京的图书馆", [1]),
        ("北京 的", [1, 2]),
        ("和", [3]),
        ("北京 OR 研究", []),
        ("北京 NOT 图书馆", []),
        ('"北京', [1, 2]),
        ("(北京\0图书馆\ud800:", [1]),
        ("pyth*", []),
        ("", []),
        ("？！ ", []),
    ],
)
def test_typed_text_is_never_query_syntax(segmenter, typed, rows):
    index = Index(segmenter, "北京大学图书馆", "北京天安门python", "研究和服务")
    assert index.find(match_query(typed, segmenter), "rowid") == rows


def test_a_query_can_ask_for_any_word(segmenter):
    index = Index(segmenter, "北京大学图书馆", "北京天安门", "研究和服务")
    assert index.find(match_query("图书馆服务", segmenter, any_word=True), "rowid") == [1, 3]


@pytest.mark.parametrize(
    "line", [line for line in CASES.read_text("utf-8").splitlines() if "query_must_match" in line]
)
def test_regression_cases_are_found_by_every_route(line):
    case = json.loads(line)
    index = Index(None, "无关的句子", case["text"])
    for query in case["query_must_match"]:
        assert index.find(query, "rowid") == index.find(match_query(query), "rowid") == [2]
        assert search(index.db, "docs", query) == [(2, case["text"])]


def test_search_puts_rows_with_all_the_words_above_better_scores(segmenter):
    wordy = "北京" + "研究生命。" * 50 + "图书馆"
    index = Index(segmenter, "图书馆图书馆", wordy, "北京", "北京天安门", "书", "北京服务")
    any_word = match_query("北京的图书馆", segmenter, any_word=True)
    assert index.db.execute("SELECT rowid FROM docs(?) ORDER BY rank LIMIT 1", (any_word,)).get == 1
    assert search(index.db, "docs", "北京的图书馆？", select="rowid", limit=3) == [(2,), (1,), (3,)]
    chosen = search(index.db, "docs", "北京的图书馆", where="rowid > ?", parameters=[4])
    assert chosen == [(6, "北京服务")]


@pytest.mark.parametrize(
    ("text", "typed", "expected"),
    [
        ("去北京的京郊", "北京在哪里？", "去[北京]的京郊"),
        ("买图书吧", "圖書館", "买[图书]吧"),
        ("研究和服务", "和", "研究[和]服务"),
        ("好👍", "👍", "好[👍]"),
        ("学C#吧", "c#", "学[C#]吧"),
        ("学C语言", "C#", None),
        ("北京", '"(', None),
        ("北京", "", None),
        ("北京", 'NOT "北京\0\ud800*', "[北京]"),
    ],
)
def test_search_marks_words_and_takes_no_syntax(segmenter, text, typed, expected):
    found = search(Index(segmenter, text).db, "docs", typed, select="highlight(docs, 0, '[', ']')")
    assert found == ([(expected,)] if expected else [])


def test_search_leaves_the_rows_to_the_connection_s_factory(segmenter):
    db = Index(segmenter, "北京").db
    db.row_trace = lambda cursor, row: {"row": row}
    assert search(db, "docs", "北京") == [{"row": (1, "北京")}]
    with pytest.raises(hancut.HancutError, match="limit"):
        search(db, "docs", "北京", limit=0)


def test_a_name_is_found_although_the_query_cuts_it(segmenter, small_model):
    bare = hancut.Segmenter(small_model)
    bare.split_word("小", "猫")
    assert Index(segmenter, "研究小猫").find(match_query("小猫", bare)) == ["研究[小猫]"]


def test_a_query_may_be_as_long_as_the_limit(segmenter):
    text = ("北京 天安门，" * LONGEST_QUERY)[: LONGEST_QUERY - 4]
    index = Index(segmenter, text)
    assert index.find(match_query(text, segmenter), "rowid") == [1]
    assert search(index.db, "docs", text) == [(1, text)]
    with pytest.raises(hancut.HancutError, match="at most"):
        match_query("北" * (LONGEST_QUERY + 1))


@given(text=st.text('北京大学的𠮷aＢ1.é\u0301👍🏽\u200d"*(-^:+ \n', max_size=30))
def test_any_text_finds_itself(small_model, text):
    segmenter = hancut.Segmenter(small_model, ["北京大学", "大学", "a 1"])
    text += "京"
    (found,) = Index(segmenter, text).find(match_query(text, segmenter))
    assert found.replace("[", "").replace("]", "") == text
