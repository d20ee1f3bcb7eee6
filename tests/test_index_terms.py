import json
import pickle
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut
from hancut.analysis.indexing import index_terms
from hancut.bulk.batch import index_terms_batch
from hancut.kernels.output.formatting import Style, format_texts
from hancut.kernels.output.selection import Selection
from hancut.tokenizer import Tokenizer

DATA = Path(__file__).parent / "data"
CASES = [
    (case["text"], query)
    for case in map(json.loads, (DATA / "names-terms-search.jsonl").read_text("utf-8").splitlines())
    for query in case.get("query_must_match", ())
]
FOUND = [
    ("我喜欢喝红茶", "茶"),
    ("后端用node.js写", "node"),
    ("他有糖尿病史", "糖尿病"),
    ("遥控器要两节1号电池", "1号电池"),
    ("这种1号电池组很贵", "1号电池"),
]
ANY_TEXT = st.text("北京大学的我们𠮷⼈圖aＢ1.é\u0301ßか\ufe0f👍#， \n", max_size=20)


@pytest.fixture
def segmenter(joint_model):
    segmenter = hancut.Segmenter(joint_model)
    for word in ["红茶", "我们", "的", "人", "喝", "图书馆", "图书馆员", "Big T恤"]:
        segmenter.add_word(word, "drink" if word == "红茶" else "other", force=True)
    return segmenter


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("喝红茶的人", "喝 喝 红 茶 人 人 喝红 红茶 红茶 茶的 的人"),
        ("喝，人 红茶", "喝 喝 人 人 红 茶 红茶 红茶"),
        ("喝我们的的人", "喝 喝 人 人 的人"),
        ("图书馆员", "图 书 馆 员 图书 图书 书馆 馆员"),
        ("iPhone15", "iphone 15 iphone15 iphone15"),
        ("node.js", "node js node.js"),
        ("3.14 C#", "3.14 3.14 c c#"),
        ("我们的！👍", ""),
        ("", ""),
    ],
)
def test_terms_are_words_units_and_pairs(segmenter, text, expected):
    assert Counter(index_terms(segmenter, text)) == Counter(expected.split())


def test_options_choose_the_words(segmenter):
    assert set(index_terms(segmenter, "喝红茶的人", tags=["drink"])) == {"红", "茶", "红茶"}
    assert set(index_terms(segmenter, "紅茶人", stop_words=["人"])) >= {"红", "茶", "茶人"}
    assert set(index_terms(segmenter, "红茶的", stop_words=["紅茶"])) == {"的"}
    assert "t恤" in Tokenizer(segmenter, search=True)("Big T恤")
    assert "T恤" in Tokenizer(segmenter, search=True, normalize=False)("Big T恤")


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("ＰＹＴＨＯＮ３", "python3"),
        ("cafe\u0301", "CAFÉ"),
        ("Straße ﬁle", "strasse file"),
        ("⼈民", "人民"),
        ("葛\U000e0100城", "葛城"),
        ("ｶﾀｶﾞﾅ", "カタガナ"),
        ("Java™", "java"),
    ],
)
def test_forms_of_one_text_give_the_same_terms(written, plain):
    assert hancut.index_terms(written) == hancut.index_terms(plain) != []


def test_the_scripts_share_their_terms_with_any_model(any_model):
    tokenizer = Tokenizer(hancut.Segmenter(any_model), search=True, stop_words=None)
    traditional, simplified = (
        set(tokenizer(text)) for text in ("這家圖書館週末不開門", "这家图书馆周末不开门")
    )
    assert traditional == simplified > {"图书", "开"}


@pytest.mark.parametrize(("text", "query"), CASES + FOUND)
def test_a_text_has_all_the_terms_of_a_query_that_should_find_it(text, query):
    assert set() < set(hancut.index_terms(query)) <= set(hancut.index_terms(text))


@given(before=ANY_TEXT, query=st.text("北京大学的我们𠮷圖", min_size=1), after=ANY_TEXT)
def test_a_query_finds_itself_in_any_text(small_model, before, query, after):
    text = f"{before}京{query}京{after}"
    found = index_terms(hancut.Segmenter(small_model), text, stop_words=None)
    assert set(hancut.index_terms(query)) <= set(found)


def test_an_endless_word_is_shortened():
    assert hancut.index_terms("x" * 5000) == ["x" * 255] * 2


def test_a_tokenizer_that_0_1_0_pickled_gives_the_terms_of_its_vocabulary():
    old = pickle.loads((DATA / "release-0.1.0" / "search-tokenizer.pickle").read_bytes())
    for tokenizer in (old, pickle.loads(pickle.dumps(old))):
        assert tokenizer("圖書館員的Ｐｙｔｈｏｎ") == [
            "圖書",
            "書館",
            "館員",
            "圖書館",
            "圖書館員",
            "python",
        ]
    new = pickle.loads(pickle.dumps(Tokenizer(search=True)))
    assert new("圖書館") == hancut.index_terms("图书馆")


@given(texts=st.lists(ANY_TEXT, max_size=5))
def test_a_batch_and_a_selection_have_the_terms_of_each_text(small_model, texts):
    segmenter = hancut.Segmenter(small_model)
    expected = [index_terms(segmenter, text) for text in texts]
    assert all(all(terms) for terms in expected)
    assert index_terms_batch(segmenter, texts) == expected
    selection = Selection(segmenter, index_terms=True, stop_words=hancut.load_stop_words())
    assert list(map(json.loads, format_texts(selection, texts, Style.ARRAY, " "))) == expected


def test_threads_and_columns_give_the_same_terms(awkward):
    pa, pandas = pytest.importorskip("pyarrow"), pytest.importorskip("pandas")
    texts = [*awkward, "⼈民的ﬁle"] * 60
    expected = [hancut.index_terms(text, stop_words=["北京"]) for text in texts]
    assert hancut.index_terms_batch(texts, 2, stop_words=["北京"]) == expected
    column = pa.array(["前", None, *texts])[1:]
    assert hancut.index_terms_arrow(column, 2, stop_words=["北京"]).to_pylist() == [None, *expected]
    series = hancut.index_terms_arrow(pandas.Series([None, *awkward]), stop_words=["北京"])
    assert series.tolist() == [None, *expected[: len(awkward)]]
    assert hancut.index_terms_arrow(pa.array(["", "。"])).to_pylist() == [[], []]


def test_bad_input_is_named():
    with pytest.raises(TypeError, match="missing values"):
        hancut.index_terms(None)
    with pytest.raises(TypeError, match="item 1"):
        hancut.index_terms_batch(["茶", b"tea"])
