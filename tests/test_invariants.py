"""Properties that hold for every text, model, size of word and set of user words and patterns."""

import pickle
import re
from itertools import accumulate

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import hancut
from hancut.kernels.decode.posteriors import word_confidences

AWKWARD = (
    "我爱北京的𠮷aZéя19０.,:/@%_+'w \r\n\0\ud800\u0301\u200d\ufe0f\u20e3\u0600👩🏽🇳각ᄀ\u1161क्。"
    "三点五十万陆〇()₂²"
)
PHRASES = """
    北京大学 人工智能 周明远 玛丽·居里 青岛和晟机械有限公司 中國人民銀行 上海 图书馆 手撕鸡 说 在 和
    的 研究 ， 。 2026年3月5日 12.5公斤 三点六五亿 下午三点 John Smith iPhone15 Ca(OH)₂ #话题#
"""
BREAKS = ["\n", "\r\n", "\r", "\x0b", "\x0c", "\x1c", "\x85", "\u2028", "\u2029"]
NAME_TAGS = {"PER": "nr", "LOC": "ns", "ORG": "nt"}
UNBREAKABLE = [
    regex.compile(r"\X"),
    regex.compile(r"(?V1)[\p{L}&&[\p{Latin}\p{Cyrillic}\p{Greek}]]+"),
    regex.compile(r"\d+(\.\d+)*"),
]

noise = st.text(st.sampled_from(AWKWARD) | st.characters(exclude_categories=()), max_size=40)
prose = st.lists(st.sampled_from([*PHRASES.split(), " ", " ", "\n"]), max_size=12).map("".join)
texts = noise | prose


@st.composite
def texts_with_constraints(draw, tags=(None, "nr", "ns", "nt", "n", "own")):
    text = draw(texts.filter(bool))
    spans = st.tuples(st.integers(0, len(text) - 1), st.integers(1, 6))
    actions = st.sampled_from(["prefer", "force", "split", "pattern"])
    chosen = draw(st.lists(st.tuples(spans, actions, st.sampled_from(tags)), max_size=5))
    pieces = [(text[at : at + size].splitlines()[0], *rest) for (at, size), *rest in chosen]
    return text, [piece for piece in pieces if piece[0]]


@pytest.fixture(scope="module", params=["default", "coarse", "hmm", "joint"])
def make(request, joint_model):
    """Makes a segmenter of one design."""
    model = {"joint": joint_model, "hmm": "hmm"}.get(request.param, "default")
    return lambda constraints=(): constrained(constraints, model, request.param == "coarse")


def constrained(constraints, model="default", coarse=False):
    segmenter = hancut.Segmenter(model, coarse=coarse)
    for word, action, tag in constraints:
        if action == "split":
            segmenter.split_word(word)
        elif action == "pattern":
            segmenter.add_pattern(re.escape(word), tag)
        else:
            segmenter.add_word(word, tag, force=action == "force")
    return segmenter


def edges(words):
    return {0, *accumulate(map(len, words))}


def check(text, words):
    assert "".join(words) == text
    assert all(words)
    for pattern in UNBREAKABLE:
        for match in pattern.finditer(text):
            assert edges(words).isdisjoint(range(match.start() + 1, match.end()))


def analysis(segmenter, text, start=0, end=None):
    """All that is found in text[start:end], with offsets from `start`."""
    tokens = segmenter.tokenize(text, tags=bool(segmenter.model.tags), confidence=True)
    entities = segmenter.entities(text) if segmenter.model.labels else []
    found = [(t.start, t.text, t.tag, round(t.confidence, 6)) for t in tokens]
    found += [(e.start, e.text, e.label) for e in entities]
    end = len(text) if end is None else end
    return [(at - start, *rest) for at, *rest in found if start <= at < end]


@settings(max_examples=500)
@given(texts)
def test_words_rebuild_the_text_and_respect_its_units(make, text):
    words = make().cut(text)
    check(text, words)
    for word in words:
        clusters = regex.findall(r"\X", word)
        assert len(clusters) == 1 or not any(map(str.isspace, clusters))


@settings(max_examples=500)
@given(texts_with_constraints())
def test_user_words_and_patterns_break_no_invariant(make, case):
    text, constraints = case
    check(text, make(constraints).cut(text))


@given(texts_with_constraints())
def test_cut_tag_tokenize_and_a_pickled_copy_agree(make, case):
    text, constraints = case
    segmenter = make(constraints)
    words = segmenter.cut(text)
    assert analysis(pickle.loads(pickle.dumps(segmenter)), text) == analysis(segmenter, text)
    assert [text[token.start : token.end] for token in segmenter.tokenize(text)] == words
    assert segmenter.cut_batch([text, "", text]) == [words, [], words]
    assert all(0 <= confidence <= 1 for confidence in word_confidences(segmenter, text))
    if segmenter.model.tags:
        assert [word for word, _ in segmenter.tag(text)] == words


@settings(max_examples=200)
@given(texts_with_constraints(), texts, texts, st.sampled_from(BREAKS))
def test_a_line_is_analysed_the_same_whatever_stands_around_it(make, case, before, after, end):
    line, constraints = case[0].strip("\r\n"), case[1]
    segmenter, start = make(constraints), len(before + end)
    text = end.join([before, line, after])
    assert analysis(segmenter, text, start, start + len(line)) == analysis(segmenter, line)


@settings(max_examples=300)
@given(texts_with_constraints())
def test_layers_nest(case):
    text, constraints = case
    fine, coarse = constrained(constraints), constrained(constraints, coarse=True)
    entities = fine.entities(text)
    assert edges(coarse.cut(text)) <= edges(fine.cut(text))
    assert coarse.entities(text) == entities
    bounds = [edge for entity in entities for edge in (entity.start, entity.end)]
    assert bounds == sorted(bounds)
    assert set(bounds) <= edges(fine.cut(text))
    assert all(text[e.start : e.end] == e.text for e in entities)
    assert {*fine.cut(text), *coarse.cut(text)} <= set(coarse.cut_for_search(text))


@pytest.mark.parametrize("coarse", [False, True])
@settings(max_examples=300)
@given(texts_with_constraints(tags=[None, *NAME_TAGS.values()]))
def test_tags_and_entities_agree_both_ways(coarse, case):
    text, constraints = case
    segmenter = constrained(constraints, coarse=coarse)
    implied = {
        at: NAME_TAGS.get(entity.label)
        for entity in segmenter.entities(text)
        for at in range(entity.start, entity.end)
    }
    for token in segmenter.tokenize(text, tags=True):
        if any(character.isalnum() for character in token.text):
            name_tag = token.tag if token.tag in NAME_TAGS.values() else None
            assert {implied.get(at) for at in range(token.start, token.end)} == {name_tag}


@given(texts_with_constraints(tags=[None]))
def test_no_size_of_word_gives_what_was_split(case):
    text, constraints = case
    unwanted = [word for word, _, _ in constraints if regex.fullmatch(r"\p{Han}{2,}", word)]
    for coarse in False, True:
        segmenter = constrained([(word, "split", None) for word in unwanted], coarse=coarse)
        assert set(segmenter.cut(text)).isdisjoint(unwanted)


@pytest.mark.parametrize("shift", range(0, 70, 7))
def test_the_windows_of_a_long_line_leave_no_seams(make, shift):
    sentence = (
        "周明远在https://a.cn/b看了1,234.5本书🇳🇿🇫🇷，写信给a.b@c.cn说青禾 小馆不错，"
        "#今天 吃什么#图书馆花了三点六五亿元研究Ca(OH)₂。"
    )
    segmenter = make([("青禾 小馆", "force", "nt"), ("图书馆", "split", None)])
    segmenter.add_pattern("#[^#。]+#", "topic")
    size = len(sentence)
    expected = analysis(segmenter, sentence * 5, 2 * size, 3 * size)
    found = analysis(segmenter, " " * shift + sentence * 100, shift + 2 * size, shift + 98 * size)
    folded = [(at % size, *rest[:2]) for at, *rest in found]
    assert sorted(folded) == sorted([item[:3] for item in expected] * 96)


@pytest.mark.parametrize(
    "unit", ["a", "7", "哈", "。", " ", "\u0301", "🇳", "http://", "a@", "1,", "万", "三点", "(H)₂"]
)
def test_one_repeated_unit(make, unit):
    segmenter, text = make(), unit * 70_000
    words = segmenter.cut(text)
    assert "".join(words) == text
    assert len(words) == 1 or unit not in "a7\u0301"
    if segmenter.model.labels:
        assert {edge for e in segmenter.entities(text) for edge in e[1:3]} <= edges(
            hancut.cut(text)
        )


@pytest.mark.parametrize(
    ("value", "message"),
    [(None, "not None"), (float("nan"), "not NaN"), (b"x", "decode"), (["我"], "not list")],
)
def test_other_things_than_text_are_named(value, message):
    with pytest.raises(TypeError, match=message):
        hancut.cut(value)
