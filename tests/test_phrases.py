"""Key phrases, which `keywords` gives by default."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut
from hancut.analysis.keywords import METHODS

ARTICLE = (
    "人工智能正在改变医疗行业。北京大学的团队用深度学习分析医学影像，人工智能的准确率已接近医生。"
    "专家认为，人工智能和深度学习还需要更多数据。"
)
REVIEWS = "物流很快，就是电池续航太差了。屏幕不错，电池续航一般。朋友也说电池续航不行。"


def phrases(text, top=None, segmenter=None, **options):
    return [word for word, _ in (segmenter or hancut.Segmenter()).keywords(text, top, **options)]


def test_phrases_come_whole_and_without_their_fragments():
    assert phrases(ARTICLE, 2) == ["人工智能", "深度学习"]
    assert phrases(REVIEWS, 1) == ["电池续航"]
    found = phrases(ARTICLE + REVIEWS)
    assert "北京大学" in found
    assert not [pair for pair in permutations(found, 2) if pair[0] in pair[1]]


def test_fine_and_coarse_segmenters_agree_and_are_left_as_they_were():
    fine, coarse = hancut.Segmenter(), hancut.Segmenter(coarse=True)
    assert fine.keywords(ARTICLE) == coarse.keywords(ARTICLE)
    assert "北京大学" in set(coarse.cut(ARTICLE)) - set(fine.cut(ARTICLE))


@pytest.mark.parametrize("coarse", [False, True])
@pytest.mark.parametrize("method", ["words", "tfidf", "textrank"])
def test_the_other_methods_give_the_segmenters_words(method, coarse):
    segmenter = hancut.Segmenter(coarse=coarse)
    found = phrases(ARTICLE, None, segmenter, method=method)
    assert set(found) <= set(segmenter.cut(ARTICLE))
    assert ("北京大学" in found) == coarse


@pytest.mark.parametrize("model", ["default", "hmm"])
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "figure",
    ["第八十二条", "第105期", "二〇一九年", "三千五百万元", "百分之三十", "12.5%", "两百多个"],
)
def test_numerals_are_never_given(model, method, figure):
    text = f"{figure}，合同。{figure}，{figure}。"
    assert phrases(text, None, hancut.Segmenter(model), method=method) == ["合同"]


def test_models_without_tags_or_coarse_words(small_model):
    assert not small_model.tags
    segmenter = hancut.Segmenter(small_model)
    for word in "电池", "续航", "屏幕":
        segmenter.add_word(word, force=True)
    assert phrases("电池续航，屏幕，电池续航", None, segmenter) == ["电池续航", "屏幕"]
    assert phrases(ARTICLE, 1, hancut.Segmenter("hmm")) == ["人工智能"]


def test_the_users_words_are_respected():
    assert not {"人工智能", "人工", "智能"} & set(phrases(ARTICLE, stop_words=["人工智能"]))
    assert "电池续航" not in phrases(REVIEWS, stop_words=["电池续航"])
    segmenter = hancut.Segmenter()
    segmenter.split_word("人工", "智能")
    segmenter.add_pattern("#.+?#", "topic")
    segmenter.add_word("三七")
    assert "人工智能" not in phrases(ARTICLE, None, segmenter)
    assert set(phrases("#我的一天#，三七", None, segmenter)) == {"#我的一天#", "三七"}


def test_latin_words_make_phrases_and_are_no_fragments_by_chance():
    found = phrases("我在New York用TCP/IP，用email和AI。")
    assert set(found) == {"New York", "TCP/IP", "email", "AI"}


def test_a_clause_is_no_phrase_and_an_everyday_time_no_keyword():
    assert not {"专家认为", "昨天"} & set(phrases("专家认为，昨天的除夕很热闹。"))
    assert "除夕" in phrases("专家认为，昨天的除夕很热闹。")
    assert phrases("我学machine learning，他也喜欢machine learning。", 1) == ["machine learning"]


def test_a_word_said_again_is_no_phrase():
    assert phrases("推荐推荐推荐！推荐推荐！") == ["推荐"]


def test_a_long_text_keeps_its_terms_whole():
    assert "电池续航" in phrases((REVIEWS + "\n") * 500 + "电池。续航。", 2)


PIECES = [
    "熊猫",
    "竹子",
    "北京",
    "大学",
    "New",
    "x",
    "的",
    "第",
    "三",
    "个",
    "-",
    "/",
    "。",
    "𠮷",
    "\x00",
    " ",
    "\n",
]


@given(st.lists(st.sampled_from(PIECES)))
def test_keywords_are_distinct_stretches_of_the_text_in_falling_order(any_model, words):
    text = "".join(words)
    found = hancut.Segmenter(any_model).keywords(text, None)
    weights = [weight for _, weight in found]
    assert weights == sorted(weights, reverse=True)
    assert weights[:1] in ([], [1])
    assert len(dict(found)) == len(found)
    assert all(word in text and len(word.strip()) == len(word) > 1 for word, _ in found)
