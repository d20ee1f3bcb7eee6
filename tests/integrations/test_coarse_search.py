"""A coarse segmenter finds all that a fine one does."""

import pickle
import re
from collections import Counter

import pytest

import hancut
from hancut.tokenizer import Tokenizer

TEXTS = ["他在北京大学研究人工智能", "李明是副总经理，张三说3个不够", "玛丽·居里的iPhone15", ""]
COARSE = hancut.Segmenter(coarse=True)


@pytest.mark.parametrize("text", TEXTS)
def test_index_terms_count_coarse_words_and_their_fine_words(text):
    fine, coarse = (Counter(s.index_terms(text, stop_words=None)) for s in (hancut, COARSE))
    assert fine <= coarse
    assert fine.keys() == coarse.keys() or "·" in text
    first_pairs = filter(re.compile("[一-鿿]{2}").match, (word[:2] for word in COARSE.cut(text)))
    assert all(coarse[pair] > 1 for pair in first_pairs)


def test_a_coarse_stop_word_takes_its_fine_words_with_it():
    assert set(COARSE.index_terms("人工智能，茶", stop_words=["人工智能"])) == {"茶"}


def test_a_pickled_tokenizer_stays_coarse():
    assert pickle.loads(pickle.dumps(Tokenizer(COARSE)))(TEXTS[0]) == [
        "北京大学",
        "研究",
        "人工智能",
    ]


def test_fts5_asks_for_a_coarse_word_whole():
    apsw, sqlite = pytest.importorskip("apsw"), pytest.importorskip("hancut.sqlite")
    db = apsw.Connection(":memory:")
    sqlite.register(db, COARSE)
    db.execute("CREATE VIRTUAL TABLE notes USING fts5(body, tokenize = 'hancut')")
    db.executemany("INSERT INTO notes VALUES (?)", [("北京的大学",), (TEXTS[0] * 3,)])
    sql = "SELECT rowid FROM notes WHERE notes MATCH ?"
    assert list(db.execute(sql, (sqlite.match_query("北京大学"),))) == [(1,), (2,)]
    assert list(db.execute(sql, (sqlite.match_query("北京大学", COARSE),))) == [(2,)]
    assert sqlite.search(db, "notes", "北京大学", select="rowid") == [(2,), (1,)]
