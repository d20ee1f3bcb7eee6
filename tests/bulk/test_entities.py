from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hancut
from hancut.analysis.entities import measures
from hancut.kernels.base.folding import fold_word

PIECES = "第 这 3 １２ 2026 三 一 两 百 万 半 多 年 月 日 天 点 分 級"
PIECES += " 元 块 毛 米 KG g 5G % - : . 下午 北京 的 了 ，"


def by_rule_alone(text):
    """Ask the rule at every word, about all the text up to the next name."""
    names = [e for e in hancut.entities(text) if e.label not in measures().labels]
    ends, folded, found = list(accumulate(map(len, hancut.cut(text)))), fold_word(text), []
    for start in [0, *ends]:
        if any(first <= start < last for _, first, last, _ in names + found):
            continue
        stop = min([e.start for e in names if e.start > start], default=len(text))
        while stop > start and (match := measures().pattern.match(folded, start, stop)):
            if match.end() in ends:
                found.append((text[start : match.end()], start, match.end(), match.lastgroup))
                break
            stop = max([end for end in ends if end < match.end()], default=0)
    return sorted(names + found, key=lambda entity: entity[1])


@settings(max_examples=500)
@given(st.lists(st.sampled_from([" ", *PIECES.split()]), max_size=12).map("".join))
def test_the_shortcuts_change_no_answer_of_the_rule(text):
    assert hancut.entities(text) == by_rule_alone(text)


def texts_of(text):
    return [entity.text for entity in hancut.entities(text) if entity.label in ("TIME", "QUANTITY")]


def test_a_remembered_answer_is_not_used_in_another_context():
    for _ in range(2):
        assert texts_of("用了3天") == ["3天"]
        assert texts_of("到第3天") == []
        assert texts_of("用了３天") == ["３天"]
    segmenter = hancut.Segmenter()
    segmenter.add_word("了3", force=True)
    assert segmenter.entities("用了3天") == []


def test_more_answers_than_the_rule_remembers():
    texts = [f"{number}{'元年'[number % 2]}" for number in range(10_000, 60_000)]
    for threads in 2, 1:
        found = hancut.entities_batch(texts, threads)
        assert found == [[(text, 0, 6, "QUANTITY")] for text in texts]


def test_a_batch_is_checked():
    with pytest.raises(TypeError, match="item 1"):
        hancut.entities_batch(["北京", None])
    with pytest.raises(TypeError, match="not one str"):
        hancut.entities_batch("北京")
    with pytest.raises(hancut.HancutError, match="threads"):
        hancut.entities_batch(["北京"], 0)
    assert hancut.entities_batch([]) == []


def test_columns_keep_nulls_and_count_characters():
    pa = pytest.importorskip("pyarrow")
    column = pa.array(["上海", None, "", "😀我爱北京", "好"])
    place = {"text": "北京", "start": 3, "end": 5, "label": "LOC"}
    found = hancut.entities_arrow(column[1:])
    found.validate(full=True)
    assert found.to_pylist() == [None, [], [place], []]
    assert hancut.entities_arrow(column[1:3]).to_pylist() == [None, []]
    assert hancut.entities_arrow(column[:0]).type == found.type
    with pytest.raises(hancut.HancutError, match="row 1"):
        hancut.entities_arrow(pa.array([b"a", b"\xff"]).view(pa.string()))
