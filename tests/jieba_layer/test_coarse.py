import pytest

import hancut
from hancut.jieba import Tokenizer

TEXT = "李明在北京大学研究人工智能"


@pytest.fixture
def jieba():
    return Tokenizer()


def test_names_and_terms_are_whole(jieba):
    assert jieba.lcut(TEXT) == ["李明", "在", "北京大学", "研究", "人工智能"]


@pytest.mark.parametrize("hmm", [True, False])
def test_search_gives_fine_words_but_no_single_characters(jieba, hmm):
    text = TEXT + "，第三届有53桌，李四说不错。"
    found = list(jieba.tokenize(text, "search", hmm))
    assert jieba.lcut_for_search(text, hmm) == [word for word, _, _ in found]
    assert {"北京", "大学", "人工", "智能"} <= {word for word, _, _ in found}
    assert all(len(word) > 1 for word, _, _ in set(found) - set(jieba.tokenize(text, HMM=hmm)))


def test_without_hmm_an_unknown_name_breaks_between_its_fine_words(jieba):
    name = "北京青禾信息技术有限公司"
    assert jieba.lcut(name) == [name]
    pieces = jieba.lcut(name, HMM=False)
    assert (pieces[0], "".join(pieces)) == ("北京", name)
    assert all(len(piece) == 1 or piece in jieba.FREQ for piece in pieces)


def test_a_coarse_word_can_be_deleted_split_and_restored(jieba):
    jieba.del_word("人工智能")
    jieba.suggest_freq(("北京", "大学"), tune=True)
    for words in jieba.lcut(TEXT), jieba.lcut(TEXT, HMM=False), jieba.lcut_for_search(TEXT):
        assert words[-5:] == ["北京", "大学", "研究", "人工", "智能"]
    jieba.suggest_freq("人工智能", tune=True)
    assert jieba.lcut(TEXT)[-1] == "人工智能"


def test_a_user_word_is_not_swallowed_by_a_longer_name(jieba):
    jieba.add_word("青禾")
    assert "青禾" in jieba.lcut("北京青禾信息技术有限公司")


def test_a_dictionary_has_the_only_sub_words(tmp_path):
    (tmp_path / "dict.txt").write_text("研究 5 v\n", "utf-8")
    jieba = Tokenizer(tmp_path / "dict.txt")
    assert (
        jieba.lcut_for_search(TEXT) == jieba.lcut(TEXT) == hancut.Segmenter(coarse=True).cut(TEXT)
    )
    assert jieba.lcut("研究人工智能", HMM=False) == ["研究", *"人工智能"]
