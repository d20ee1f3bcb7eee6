"""Counts, their filters, and keyness."""

import math
from collections import Counter

import pytest

import hancut
from hancut.analysis import contexts, counting
from hancut.analysis.counting import TermCounter
from hancut.bulk import counting as bulk_counting

TEXTS = ["熊猫，竹子，熊猫。", "我们的熊猫在北京。", "北京，上海"]
COUNTS = [("熊猫", 3), ("北京", 2), ("上海", 1), ("竹子", 1)]


def test_the_commonest_come_first_and_ties_by_spelling():
    counts = hancut.count(TEXTS)
    assert (type(counts), list(counts.items())) == (Counter, COUNTS)
    assert hancut.count([]) == hancut.count(["", "。 的"]) == Counter()


def test_texts_come_in_any_container(tmp_path):
    path = tmp_path / "texts.txt"
    path.write_text("\n".join(TEXTS), encoding="utf-8-sig")
    for texts in iter(TEXTS), "\n".join(TEXTS), path, tmp_path, [path], [*TEXTS, None, math.nan]:
        assert hancut.count(texts) == dict(COUNTS)
    with pytest.raises(hancut.HancutError, match=r"pathlib\.Path"):
        hancut.count(str(path))


@pytest.mark.parametrize(
    ("library", "make"), [("pandas", "Series"), ("polars", "Series"), ("pyarrow", "array")]
)
def test_columns_with_nulls(library, make):
    column = getattr(pytest.importorskip(library), make)
    assert hancut.count(column([*TEXTS, None])) == dict(COUNTS)
    groups = hancut.count_by(column(["熊猫", "竹子", "北京"]), column([None, 1, None]))
    assert groups == {None: {"熊猫": 1, "北京": 1}, 1: {"竹子": 1}}


def test_words_are_coarse_unless_asked_or_the_model_has_none():
    text, fine = "他在北京大学研究人工智能。", hancut.Segmenter()
    assert {"北京大学", "人工智能"} <= set(hancut.count(text)) == set(hancut.count(text, fine))
    assert "北京大学" not in fine.cut(text)
    coarse = hancut.Segmenter(coarse=True)
    assert hancut.count(text, coarse, coarse=False) == Counter(fine.terms(text))
    assert "北京大学" in coarse.cut(text)
    hmm = hancut.Segmenter("hmm")
    assert hancut.count(text, hmm) == Counter(hmm.terms(text))
    with pytest.raises(hancut.HancutError, match="no coarse words"):
        hancut.count(text, hmm, coarse=True)


@pytest.mark.parametrize(
    ("model", "coarse"), [("default", True), ("default", False), ("hmm", None)]
)
def test_numerals_and_measure_words_do_not_count(model, coarse):
    text = "三杯咖啡，第二十八条，2024年5月1日，3.5%，这家餐厅，两公里，十几个，学生，https://example.org"
    assert set(hancut.count(text, hancut.Segmenter(model), coarse=coarse)) == {
        "咖啡",
        "餐厅",
        "学生",
    }


def test_what_only_looks_like_a_number_counts():
    words = ["百度", "零件", "一般", "三明治", "四川", "5G", "家"]
    assert set(hancut.count(words)) == set(words)
    assert hancut.count(["三七", "上千"]) == {}
    for coarse in True, False:
        assert hancut.count("三七", hancut.Segmenter(user_words=["三七"]), coarse=coarse) == {
            "三七": 1
        }


def test_filters():
    text = "李明在北京买了3本书，花了50元。"
    assert hancut.count(text, tags="ns") == hancut.count(text, labels=["loc"]) == {"北京": 1}
    assert hancut.count(text, labels="PER,QUANTITY") == {"李明": 1, "3本": 1, "50元": 1}
    assert hancut.count(text, labels="PER,LOC", stop_words=["李明"]) == {"北京": 1}
    assert hancut.count(text, min_length=2) == {"李明": 1, "北京": 1}
    assert hancut.count(text, tags="m", coarse=False) == {"3": 1, "50": 1}
    assert "在" in hancut.count(text, stop_words=None)


def test_spellings_are_one_term_in_every_group():
    texts = ["熊猫，WiFi，麵", "熊貓，熊貓，ｗｉｆｉ，WiFi，面"]
    assert hancut.count(texts) == {"熊貓": 3, "WiFi": 3, "麵": 1, "面": 1}
    assert hancut.count_by(texts, ["a", "b"])["a"] == {"熊貓": 1, "WiFi": 1, "麵": 1}
    assert len(hancut.count(texts, fold=False)) == 6


@pytest.mark.parametrize("options", [{}, {"labels": "LOC"}, {"tags": "n,ns,eng"}])
def test_threads_and_full_tallies_change_nothing(monkeypatch, options):
    texts = [f"{TEXTS[i % 3]} word{i % 701}x" for i in range(3000)]
    groups = [i % 7 for i in range(3000)]
    expected = {
        group: sum((hancut.count(text, **options) for text in texts[group::7]), Counter())
        for group in (0, 6)
    }
    whole = list(hancut.count("\n".join(texts), **options).items())
    monkeypatch.setattr(counting, "_ROOM", 2000)
    monkeypatch.setattr(bulk_counting, "_PIECE_LENGTH", 1000)
    found = hancut.count_by(texts, groups, threads=3, **options)
    assert {group: found[group] for group in expected} == expected
    assert list(hancut.count(texts, threads=3, **options).items()) == whole


def test_awkward_texts_are_counted_as_they_are_cut(awkward, any_model):
    segmenter = hancut.Segmenter(any_model)
    counts = hancut.count(awkward, segmenter, coarse=False, fold=False)
    cut = Counter(term for text in awkward for term in segmenter.terms(text))
    assert counts
    assert counts == {word: cut[word] for word in counts}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tags": "n", "labels": "PER"}, "only one"),
        ({"labels": "PERSON"}, "no label 'PERSON'"),
        ({"labels": []}, "empty"),
        ({"tags": "noun"}, "no word can have"),
        ({"min_length": 0}, "1 or more"),
        ({"threads": 0}, "1 or more"),
    ],
)
def test_wrong_options_are_refused(options, message):
    with pytest.raises(hancut.HancutError, match=message):
        hancut.count(TEXTS, **options)


def test_wrong_input_is_refused():
    for texts in b"bytes", [1], [["已经", "分好"]]:
        with pytest.raises(TypeError, match="expected a"):
            hancut.count(texts)
    for groups in [1, 2], [1, 2, 3, 4]:
        with pytest.raises(hancut.HancutError, match="differ in length"):
            hancut.count_by(TEXTS, groups)


def test_keyness_is_the_g_test_of_each_term():
    stats = pytest.importorskip("scipy.stats")
    groups = {"a": {"x": 30, "y": 10, "z": 5}, "b": {"x": 4, "y": 50}, "c": {"y": 11}, "d": {}}
    found = hancut.keyness(groups)
    assert [term[:3] for term in found["a"]] == [("x", 30, 4), ("z", 5, 0), ("y", 10, 61)]
    for (_, here, elsewhere, keyness), sign in zip(found["a"], [1, 1, -1], strict=True):
        table = [[here, 45 - here], [elsewhere, 65 - elsewhere]]
        assert keyness == pytest.approx(sign * stats.chi2_contingency(table, False, 0).statistic)
    assert found["d"] == []
    assert hancut.keyness({"only": {"x": 3}})["only"] == [("x", 3, 0, 0)]


def test_contexts_are_where_a_term_was_counted():
    sample = contexts.Sample(TermCounter())
    list(sample.watch([(["北京大学\n我在北京。", "北京，熊貓"], [0, 1])]))
    assert sample.contexts("北京", 5) == [("我在", "北京", "。"), ("", "北京", "，熊貓")]
    assert sample.contexts("北京", 5, 1) == [("", "北京", "，熊貓")]
    assert sample.contexts("熊猫", 5) == [("北京，", "熊貓", "")]


def test_a_large_input_is_sampled_to_its_end_and_spares_small_groups(monkeypatch):
    monkeypatch.setattr(contexts, "MOST_CHARACTERS", 5000)
    sample = contexts.Sample(TermCounter())
    pieces = [([f"{'熊猫' if i < 900 else '竹子'}，{i}"], [0]) for i in range(1000)]
    pieces.insert(333, (["上海"], [1]))
    assert list(sample.watch(pieces)) == pieces
    assert 0 < len(sample.contexts("竹子", 1000)) < len(sample.contexts("熊猫", 1000)) < 120
    assert sample.contexts("上海", 1) == [("", "上海", "")]
