import pickle

import pytest

import hancut
from hancut import HancutError, Segmenter

TEXT = "她在北京大学研究人工智能。"


@pytest.fixture
def coarse():
    return Segmenter(coarse=True)


def test_terms_and_names_are_one_word(coarse):
    assert coarse.cut(TEXT) == ["她", "在", "北京大学", "研究", "人工智能", "。"]
    assert hancut.cut(TEXT) == ["她", "在", "北京", "大学", "研究", "人工", "智能", "。"]
    assert ("北京大学", "nt") in coarse.tag(TEXT)
    assert pickle.loads(pickle.dumps(coarse)).cut(TEXT) == coarse.cut(TEXT)


def test_search_gives_both_sizes_and_latin_parts(coarse):
    found = coarse.cut_for_search("她在北京大学用iPhone15")
    assert {"北京", "大学", "北京大学", "iPhone", "15", "iPhone15"} <= set(found)
    assert len(found) == len(set(found))


def test_a_user_word_is_joined_to_nothing(coarse):
    coarse.add_word("智能")
    coarse.add_word("北京", "city")
    assert coarse.cut(TEXT) == hancut.cut(TEXT)
    assert ("北京", "city") in coarse.tag(TEXT)


@pytest.mark.parametrize("parts", [("人工智能",), ("人工", "智能"), ("北京", "大學")])
def test_split_word_parts_a_coarse_word_until_it_is_removed(coarse, parts):
    before = coarse.cut(TEXT)
    coarse.split_word(*parts)
    assert len(coarse.cut(TEXT)) == len(before) + 1
    coarse.remove_word("".join(parts))
    assert coarse.cut(TEXT) == before


def test_fine_tuning_keeps_coarse_words_and_they_obey_it():
    fixes = ["新 开 的 云杉里 生意 很 好 。", "他在研究[[人工]][[智能]]。", "我 在 图书 馆 看 书"]
    tuned = Segmenter(hancut.train(fixes, base="default"), coarse=True)
    assert "云杉里" in tuned.cut("新开的云杉里生意很好。")
    assert tuned.cut("他在研究人工智能。")[-3:-1] == ["人工", "智能"]
    assert "图书馆" not in tuned.cut("我在图书馆看书")
    assert "北京大学" in tuned.cut(TEXT)


def test_a_model_without_coarse_words_says_so(small_model):
    for model in small_model, "hmm":
        with pytest.raises(HancutError, match="no coarse words"):
            Segmenter(model, coarse=True)
