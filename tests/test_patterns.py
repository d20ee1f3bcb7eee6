import pickle
import re

import pytest

from hancut import HancutError, Segmenter


def with_patterns(*patterns, **options):
    segmenter = Segmenter(**options)
    for pattern in patterns:
        segmenter.add_pattern(pattern)
    return segmenter


@pytest.mark.parametrize(
    ("pattern", "match"),
    [
        (r"#[^#\s]+#", "#今天吃什么？#"),
        (r"@[\w-]+", "@青禾_小馆"),
        (r"\[[^\[\]\s]{1,8}\]", "[笑cry]"),
        (r"[A-Z]{2}-\d{4}-\d+", "SO-2026-0042"),
        (re.compile("plan b", re.IGNORECASE), "Plan B"),
    ],
)
def test_a_match_is_one_word(any_model, pattern, match):
    words = with_patterns(pattern, model=any_model).cut(f"看看{match} 好吗\n{match}")
    assert words.count(match) == 2


@pytest.mark.parametrize("coarse", [False, True])
def test_a_match_has_its_tag_and_is_certain(coarse):
    segmenter = Segmenter(coarse=coarse)
    segmenter.add_pattern("北京", "city")
    segmenter = pickle.loads(pickle.dumps(segmenter))
    token = segmenter.tokenize("在北京大学", tags=True, confidence=True)[1]
    assert (token.text, token.tag, token.confidence) == ("北京", "city", pytest.approx(1))
    assert segmenter.tag_words(["在", "北京"])[1] == ("北京", "city")
    assert segmenter.patterns() == {re.compile("北京"): "city"}


def test_the_leftmost_match_wins_and_then_the_longest():
    assert with_patterns("乙丙丁", "甲乙").cut("甲乙丙丁")[0] == "甲乙"
    assert with_patterns("甲乙", "甲乙丙").cut("甲乙丙丁")[0] == "甲乙丙"


def test_a_match_stays_within_its_line():
    assert with_patterns("#[^#]+#").cut("#甲\n乙#")[:3] == ["#", "甲", "\n"]
    assert with_patterns("^问.$").cut("问：\r\n问：") == ["问：", "\r\n", "问："]


def test_matches_that_are_empty_or_would_split_a_unit_are_ignored():
    text = "我们有12345本hello书"
    assert with_patterns("x*", r"\d{3}", "llo书").cut(text) == Segmenter().cut(text)


def test_an_ignored_match_stays_ignored_in_later_windows():
    text = "ab" + "我们的朋友，" * 1000
    assert with_patterns("b.*").cut(text) == Segmenter().cut(text)


@pytest.mark.parametrize("length", [3000, 70_000, 140_000])
def test_a_match_may_be_longer_than_a_window(any_model, length):
    match = "《" + "书，" * (length // 2) + "》"
    assert with_patterns("《.*》", model=any_model).cut(f"，{match}，") == ["，", match, "，"]


def test_no_user_word_breaks_a_match():
    segmenter = with_patterns("#.+?#")
    segmenter.add_word("话题", force=True)
    segmenter.add_word("#好", force=True)
    segmenter.split_word("#新话题#")
    assert segmenter.cut("#新话题#好") == ["#新话题#", "好"]


def test_a_bad_pattern_is_refused_and_changes_nothing():
    segmenter = Segmenter()
    with pytest.raises(HancutError, match="no regular expression"):
        segmenter.add_pattern("[笑")
    with pytest.raises(TypeError, match="not bytes"):
        segmenter.add_pattern(b"a")
    assert segmenter.patterns() == {}
