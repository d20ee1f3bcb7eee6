from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut
from hancut.analysis.chunks import chunks

ANY_TEXT = st.text("北京大学的。！，…“”《》（）\"'.?!:/aA1 \n\r\ufe0f", max_size=40)


@pytest.mark.parametrize(
    "marked",
    [
        "下雨了。|你带伞了吗？|快走！|没有句号",
        "真的吗？！|太好了！！！|是啊。。。|好",
        "他说：“走吧。”|她说：「『好！』」|完",
        '他说："走吧。"|"好。"|她答道。',
        "他走了。|“等等！”|（没人回答。）|天黑了。",
        "他喊了一声“快跑！”，大家就散了。|那句“你好吗？”的意思很深。",
        "《谁动了我的奶酪？》是一本书。|他很高（两米！）而且壮。",
        "我……我不知道。|“好吧……”|他走了…… |天黑了",
        "圆周率是3.14。|涨了３．５％。|版本1.2.3发布。|约为.5米",
        "见https://a.com/b.html?x=1&y=2!z。|或www.b.cn/?q=茶。|写信给a.b@c.org。",
        "见https://a.com/s?关键词=茶。|看过https://a.com吗?|看过https://a.com. |Yes",
        "用node.js和.NET打开说明.txt吧。|若a!=b或a != b则退出。",
        "建立了模型.|结果很好.|今年发表!|真的?|用Python.|完",
        "It rained. |Did it? |Yes! |OK",
        "Dr. Li met J. K. Rowling in the U.S. Senate, e.g. Monday. |See No. 5. |No. |Bye.",
        'He said "Go." |She went. |"Why?" he asked. |It cost 3.50. |Fine',
        "1. 准备材料。|2.加水。|一.总则。|步骤：1. 打开",
        "J.K.罗琳写的。|选A.苹果。",
        "  第一行\n|第二行。\r\n\r\n　　|第三行",
        '有个"没关上\n|好。|"对。"',
        "好‼\ufe0f|行！～|嗯",
        " \n",
    ],
)
def test_sentences_end_at_the_bars(marked):
    assert hancut.sentences(marked.replace("|", "")) == marked.split("|")


@given(ANY_TEXT | st.text())
def test_sentences_join_back_and_know_their_places(text):
    found = hancut.sentences(text, offsets=True)
    assert "".join(hancut.sentences(text)) == text
    assert [text[token.start : token.end] for token in found] == hancut.sentences(text)
    assert all(token.text for token in found)


@pytest.mark.parametrize("piece", ["《", "(", ".", "a.", "!a", '"', "://", "://-", " ", "… a"])
def test_a_long_run_of_anything_is_split(piece):
    assert "".join(hancut.sentences(piece * 50_000)) == piece * 50_000


@pytest.fixture
def segmenter(small_model):
    segmenter = hancut.Segmenter(small_model)
    for word in ["北京", "大学", "图书馆"]:
        segmenter.add_word(word, force=True)
    return segmenter


@pytest.mark.parametrize(
    ("text", "size", "overlap", "expected"),
    [
        ("北京。大学。图书馆。", 7, 0, "北京。大学。|图书馆。"),
        ("北京。大学。图书馆。", 7, 3, "北京。大学。|大学。图书馆。"),
        ("北京。大学。图书馆。", 6, 3, "北京。大学。|图书馆。"),
        ("北京。北京大学图书馆。大学。", 6, 0, "北京。|北京大学|图书馆。|大学。"),
        ("北京大学图书馆北京", 5, 2, "北京大学|大学图书馆|北京"),
        ("北京大学，北京大学", 8, 0, "北京大学，|北京大学"),
        ("北京abcdefg", 3, 0, "北京|abc|def|g"),
    ],
)
def test_chunks_end_at_a_sentence_or_else_a_word(segmenter, text, size, overlap, expected):
    assert chunks(segmenter, text, size, overlap=overlap) == expected.split("|")


def test_chunks_can_be_measured_in_other_units(segmenter):
    def size_in_bytes(text):
        return len(text.encode())

    assert chunks(segmenter, "北京。Go. Now. 大学。", 18, length=size_in_bytes) == [
        "北京。Go. Now. ",
        "大学。",
    ]


@given(text=ANY_TEXT, size=st.integers(1, 12), overlap=st.integers(0, 11))
def test_chunks_cover_the_text_within_their_limits(small_model, text, size, overlap):
    segmenter, overlap = hancut.Segmenter(small_model), overlap % size
    found = chunks(segmenter, text, size, overlap=overlap, offsets=True)
    measured = chunks(segmenter, text, size, overlap=overlap, length=lambda piece: len(piece))
    assert measured == [token.text for token in found]
    assert all(0 < len(token.text) <= size for token in found)
    assert all(0 <= a.end - b.start <= overlap and a.end < b.end for a, b in pairwise(found))
    assert "".join(chunks(segmenter, text, size)) == text
    if all(len(sentence) <= size for sentence in hancut.sentences(text)):
        assert {token.end for token in found} <= set(accumulate(map(len, hancut.sentences(text))))


def test_bad_arguments_are_named():
    assert hancut.sentences("") == hancut.chunks("", 5) == []
    with pytest.raises(TypeError, match="must be a str"):
        hancut.sentences(b"a")
    for size, overlap in [(0, 0), (5, 5), (5, -1)]:
        with pytest.raises(hancut.HancutError, match="overlap"):
            hancut.chunks("北京", size, overlap=overlap)
