"""Properties that hold for every text, model and set of user words."""

import pickle
from itertools import accumulate

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import hancut

AWKWARD = (
    "我爱北京的𠮷aZéя19０.,:/@%_+'w \r\n\0\ud800\u0301\u200d\ufe0f\u20e3\u0600👩🏽🇳각ᄀ\u1161क्。"
)
texts = st.text(st.sampled_from(AWKWARD) | st.characters(exclude_categories=()), max_size=40)
UNBREAKABLE = [
    regex.compile(r"\X"),
    regex.compile(r"(?V1)[\p{L}&&[\p{Latin}\p{Cyrillic}\p{Greek}]]+"),
    regex.compile(r"\d+(\.\d+)*"),
]


@st.composite
def texts_with_user_words(draw):
    text = draw(texts.filter(bool))
    spans = st.tuples(st.integers(0, len(text) - 1), st.integers(1, 6))
    actions = st.sampled_from(["prefer", "force", "split"])
    chosen = draw(st.lists(st.tuples(spans, actions), max_size=5))
    return text, [(text[start : start + size], action) for (start, size), action in chosen]


def with_words(model, user_words):
    segmenter = hancut.Segmenter(model)
    for word, action in user_words:
        if action == "split":
            segmenter.split_word(word)
        else:
            segmenter.add_word(word, force=action == "force")
    return segmenter


def check(text, words):
    assert "".join(words) == text
    assert all(words)
    cuts = set(accumulate(map(len, words)))
    for pattern in UNBREAKABLE:
        for match in pattern.finditer(text):
            assert cuts.isdisjoint(range(match.start() + 1, match.end()))


@settings(max_examples=500)
@given(texts)
def test_words_rebuild_the_text_and_respect_its_units(any_model, text):
    words = hancut.Segmenter(any_model).cut(text)
    check(text, words)
    for word in words:
        clusters = regex.findall(r"\X", word)
        assert len(clusters) == 1 or not any(map(str.isspace, clusters))


@settings(max_examples=500)
@given(texts_with_user_words())
def test_user_words_break_no_invariant(any_model, case):
    text, user_words = case
    check(text, with_words(any_model, user_words).cut(text))


@given(texts_with_user_words())
def test_cut_tag_tokenize_and_a_pickled_copy_agree(any_model, case):
    text, user_words = case
    segmenter = with_words(any_model, user_words)
    words = segmenter.cut(text)
    assert pickle.loads(pickle.dumps(segmenter)).cut(text) == words
    assert [text[token.start : token.end] for token in segmenter.tokenize(text)] == words
    if any_model.tags:
        assert [word for word, _ in segmenter.tag(text)] == words


@pytest.mark.parametrize("shift", range(0, 70, 7))
def test_a_long_text_is_cut_as_its_lines_are(shift):
    line = "研究生在https://a.cn/b看了1,234.5本书🇳🇿🇫🇷，写信给a.b@c.cn说青禾 小馆不错。\n"
    segmenter = hancut.Segmenter(user_words=["青禾 小馆"])
    assert segmenter.cut(" " * shift + line * 500) == [" "] * shift + segmenter.cut(line) * 500


@pytest.mark.parametrize("unit", ["a", "7", "哈", "。", " ", "\u0301", "🇳", "http://", "a@", "1,"])
def test_one_repeated_unit(any_model, unit):
    text = unit * 50_000
    words = hancut.Segmenter(any_model).cut(text)
    assert "".join(words) == text
    assert len(words) == 1 or unit not in "a7\u0301"


@pytest.mark.parametrize(
    ("value", "message"),
    [(None, "not None"), (float("nan"), "not NaN"), (b"x", "decode"), (["我"], "not list")],
)
def test_other_things_than_text_are_named(value, message):
    with pytest.raises(TypeError, match=message):
        hancut.cut(value)
