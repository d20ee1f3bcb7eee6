"""Keywords and IDF tables."""

import math
import pickle

import numpy as np
import pytest

import hancut
from hancut.analysis.keywords import METHODS, keywords
from hancut.idf import IDF

SIMPLIFIED = "我们今天讨论熊猫的问题。熊猫喜欢竹子，这个问题已经讨论了三年。熊猫的故乡在四川。"
TRADITIONAL = "我們今天討論熊貓的問題。熊貓喜歡竹子，這個問題已經討論了三年。熊貓的故鄉在四川。"


@pytest.fixture
def seg():
    return hancut.Segmenter()


@pytest.mark.parametrize("method", METHODS)
def test_both_scripts_give_the_same_keywords_in_their_own_spelling(seg, method):
    simplified = keywords(seg, SIMPLIFIED, method=method)
    traditional = keywords(seg, TRADITIONAL, method=method)
    assert (simplified[0][0], traditional[0][0]) == ("熊猫", "熊貓")
    assert [weight for _, weight in simplified] == [weight for _, weight in traditional]
    assert "我们" not in dict(simplified)


def test_tfidf_is_share_times_weight(seg):
    table = IDF({"熊貓": 2.0, "python": 9.0}, unseen=3.0)
    found = keywords(seg, "熊猫，熊貓，Python，的，竹子，猫", method="tfidf", idf=table)
    assert found == [("Python", 9 / 4), ("熊猫", 2 * 2 / 4), ("竹子", 3 / 4)]


def test_textrank_solves_the_pagerank_equation(joint_model):
    words = ["aa", "bb", "cc", "aa", "dd", "aa", "aa", "ee", "bb"]
    names = sorted(set(words))
    links = np.zeros((5, 5))
    for i, word in enumerate(words):
        for other in words[i + 1 : i + 3]:  # Spaces take up half of the window of 5.
            if other != word:
                links[names.index(word), names.index(other)] += 1
    links += links.T
    ranks = np.linalg.solve(np.eye(5) - 0.85 * links / links.sum(0), np.full(5, 0.15))
    seg = hancut.Segmenter(joint_model)
    found = keywords(seg, " ".join(words), method="textrank", tags=joint_model.tags)
    assert dict(found) == pytest.approx(dict(zip(names, ranks / ranks.max(), strict=True)), 1e-3)


def test_figures_and_addresses_are_no_keywords(seg):
    for word in ("1998年", "5G", "360安全卫士", "歼20"):
        seg.add_word(word, force=True)
    text = "1998年 3.5% 2024 https://example.org a@example.org 5G 360安全卫士 歼20"
    assert set(dict(keywords(seg, text))) == {"5G", "360安全卫士", "歼20"}


@pytest.mark.parametrize("method", METHODS)
def test_limits_filters_and_empty_texts(seg, method):
    seg.add_word("竹子", "plant")
    assert keywords(seg, "", method=method) == keywords(seg, "。的", method=method) == []
    assert (
        keywords(seg, SIMPLIFIED, 2, method=method)
        == keywords(seg, SIMPLIFIED, None, method=method)[:2]
    )
    assert "竹子" in dict(keywords(seg, SIMPLIFIED, method=method))
    assert list(dict(keywords(seg, SIMPLIFIED, method=method, tags="plant"))) == ["竹子"]
    assert "熊猫" not in dict(keywords(seg, SIMPLIFIED, method=method, stop_words=["熊猫"]))


@pytest.mark.parametrize(
    "options", [{"method": "bm25"}, {"top": -1}, {"method": "textrank", "idf": "my.txt"}]
)
def test_wrong_options_are_refused(seg, options):
    with pytest.raises(hancut.HancutError):
        keywords(seg, SIMPLIFIED, **options)


def test_the_bundled_table_knows_common_from_rare():
    table = IDF.load()
    assert table["问题"] == table["問題"] < table["熊猫"] < table["魑魅熊猫"] == table.unseen


@pytest.mark.parametrize("name", ["idf.txt", "idf.txt.gz"])
def test_a_fitted_table_survives_saving(seg, tmp_path, name):
    seg.add_word("Windows 11", force=True)
    table = IDF.fit(iter(["熊猫，熊猫，竹子", "熊貓，Windows 11", "四川", " "]), seg)
    assert table["熊猫"] == pytest.approx(math.log(4 / 3) + 1)
    assert table["windows 11"] == table["竹子"] == pytest.approx(math.log(4 / 2) + 1)
    assert table["北京"] == pytest.approx(math.log(4) + 1)
    table.save(tmp_path / name)
    assert vars(IDF.load(tmp_path / name)) == vars(pickle.loads(pickle.dumps(table)))
    assert keywords(seg, "熊猫，竹子", idf=tmp_path / name)[0][0] == "竹子"


def test_fitting_needs_documents():
    with pytest.raises(TypeError, match="collection of texts"):
        IDF.fit("熊猫喜欢竹子")
    with pytest.raises(hancut.HancutError, match="at least two documents"):
        IDF.fit(["熊猫喜欢竹子"])


@pytest.mark.parametrize(
    "content",
    [
        "熊猫 1.5\n竹子 2\n四川 7\n",
        '\r\nword,idf\r\n"熊猫","1.5"\r\n竹子,2,\r\n,\r\n四川,7E0',
        "idf,count,word\n１．５,9,熊猫\n2,8,竹子\n7,1,四川\n",
        "熊猫;1,5\n竹子;2\n四川;7\n",
        " 熊猫\t1.5\n竹子\t 2 \n四川\t7\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    (tmp_path / "idf.csv").write_bytes(content.encode())
    table = IDF.load(tmp_path / "idf.csv")
    assert (table.weights, table.unseen) == ({"熊猫": 1.5, "竹子": 2, "四川": 7}, 2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("熊猫 1.5\n竹子 nan\n", "line 2"),
        ("熊猫 12 1.5\n", "two columns"),
        ("", "two columns"),
        ("word,idf\n熊猫,\n竹子,2\n", "line 2"),
    ],
)
def test_malformed_tables_are_refused(tmp_path, content, message):
    (tmp_path / "idf.txt").write_text(content, encoding="utf-8")
    with pytest.raises(hancut.HancutError, match=message):
        IDF.load(tmp_path / "idf.txt")
