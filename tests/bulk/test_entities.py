import pytest

import hancut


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
