"""Tokens, and the known words inside words."""

import copy
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hancut
from hancut.kernels.decode.posteriors import word_confidences
from hancut.kernels.decode.subwords import cut_all, cut_for_search
from hancut.kernels.output.jieba import words as jieba_words
from hancut.kernels.output.tokenizing import tokenize
from hancut.kernels.tokens import Token

CORPUS = [
    [("我", "r"), ("爱", "v"), ("中国科学院", "nt")],
    [("中国", "ns"), ("爱", "v"), ("科学", "n")],
    [("学院", "n"), ("爱", "v"), ("科学院", "n")],
]


@pytest.fixture(scope="module")
def model():
    sentences = [hancut.Sentence(*map(list, zip(*pairs, strict=True))) for pairs in CORPUS]
    return hancut.train(sentences * 5, method="hmm", pos=True)


@pytest.fixture
def seg(model):
    segmenter = hancut.Segmenter(model)
    segmenter.add_word("中国科学院", "nt", force=True)
    return segmenter


def test_tokens_have_offsets_and_only_what_was_asked_for(seg):
    assert tokenize(seg, "我爱中国科学院") == [
        Token("我", 0, 1),
        Token("爱", 1, 2),
        Token("中国科学院", 2, 7),
    ]
    assert [token.tag for token in tokenize(seg, "我爱中国科学院", tags=True)] == ["r", "v", "nt"]


def test_a_token_is_a_value():
    token = Token("北京", 2, 4, "ns", 0.5)
    assert pickle.loads(pickle.dumps(token)) == copy.copy(token) == token
    assert len({token, Token("北京", 2, 4, "ns", 0.5), Token("北京", 2, 4)}) == 2
    assert token != "北京"
    assert sorted([token, Token("爱", 1, 2)])[0].text == "爱"
    assert repr(Token("北京", 2, 4)) == "Token(text='北京', start=2, end=4)"
    assert eval(repr(token)) == Token(**token.as_dict()) == token
    with pytest.raises(AttributeError):
        token.start = 0


def test_sub_words_come_shortest_first_and_have_no_tag(seg):
    assert cut_for_search(seg, "中国科学院") == ["中国", "科学", "学院", "科学院", "中国科学院"]
    tokens = tokenize(seg, "爱中国科学院", search=True, tags=True)
    assert tokens[-2:] == [Token("科学院", 3, 6), Token("中国科学院", 1, 6, "nt")]


def test_user_words_are_sub_words_and_split_words_are_not(seg):
    seg.add_word("国科")
    seg.split_word("学院")
    assert cut_for_search(seg, "中国科学院") == ["中国", "国科", "科学", "科学院", "中国科学院"]


@pytest.mark.parametrize(
    ("word", "inside"),
    [
        ("machine learning", ["machine", "learning"]),
        ("科学3.14", ["科学", "3.14"]),
        ("中国\u0301科学", ["科学"]),
        ("chinese", []),
    ],
)
def test_sub_words_keep_latin_words_numbers_and_clusters_whole(seg, word, inside):
    for part in ("chin", "14", "ne le"):
        seg.add_word(part)
    seg.add_word(word, force=True)
    assert cut_for_search(seg, word) == [*inside, word]


def test_cut_all_gives_every_known_word_and_the_rest(seg):
    found = ["我", "中国", "中国科学院", "科学", "科学院", "学院", " ", "abc", "。"]
    assert cut_all(seg, "我中国科学院 abc。") == found


def cut_known(seg, text):
    return jieba_words(seg, text, search=False, known_only=True, lexicon=True)


def test_cut_known_breaks_up_only_unknown_words(seg):
    assert seg.cut("中学") == ["中学"]
    assert cut_known(seg, "中学，中国科学院，abc") == ["中", "学", "，", "中国科学院", "，", "abc"]


@settings(max_examples=200)
@given(st.text(st.sampled_from("中国科学院我爱 \r\na1.\u0301\u200d😀𠀀\ud800\0")))
def test_every_view_agrees_with_cut(model, text):
    seg = hancut.Segmenter(model, ["国科学", "a 1", "院😀中"])
    assert [token.text for token in tokenize(seg, text)] == seg.cut(text)
    tokens = tokenize(seg, text, search=True)
    assert [token.text for token in tokens] == cut_for_search(seg, text)
    assert all(text[token.start : token.end] == token.text != "" for token in tokens)
    assert len(set(tokens)) == len(tokens)
    assert set(tokenize(seg, text)) <= set(tokens)
    assert "".join(cut_known(seg, text)) == text
    assert set("".join(cut_all(seg, text))) == set(text)


@pytest.mark.parametrize("function", [tokenize, cut_for_search, cut_all, cut_known])
def test_text_must_be_a_string(seg, function):
    with pytest.raises(TypeError):
        function(seg, None)


def test_confidence_comes_from_the_same_decode(seg):
    tokens = tokenize(seg, "我爱中国科学院学院", confidence=True, search=True)
    given = [token.confidence for token in tokens if token.confidence is not None]
    assert given == word_confidences(seg, "我爱中国科学院学院")
