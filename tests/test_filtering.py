"""Dropping punctuation, whitespace and stop words."""

import pytest

import hancut
from hancut.analysis.terms import is_term, load_stop_words, terms


@pytest.fixture
def seg():
    return hancut.Segmenter()


def test_punctuation_whitespace_and_stop_words_go(seg):
    text = "我们，的 北京……\r\nThe GDP：3.5%😀"
    assert terms(seg, text) == ["北京", "GDP", "3.5%"]
    assert terms(seg, text, stop_words=None) == ["我们", "的", "北京", "The", "GDP", "3.5%"]


def test_negations_and_acronyms_stay(seg):
    assert terms(seg, "不 没有 IT US WHO") == ["不", "没有", "IT", "US", "WHO"]


def test_stop_words_match_in_either_script_width_and_case(seg):
    assert terms(seg, "我們，因為，臺灣") == ["臺灣"]
    assert terms(seg, "电脑 ＡＢＣ 的", stop_words=["電腦", "abc\n"]) == ["的"]
    assert not is_term("Abc", load_stop_words({"ABC"}))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_is_read_again_when_it_changes(seg, tmp_path, encoding):
    path = tmp_path / "stop.txt"
    path.write_bytes('停用词\r\n"\r\n,\r\n#\r\n\r\n我们\r\n北京\r\n'.encode(encoding))
    assert terms(seg, "北京 上海", stop_words=path) == ["上海"]
    path.write_text("上海\n", encoding="utf-8")
    assert terms(seg, "北京 上海", stop_words=str(path)) == ["北京"]


def test_sub_words_share_the_fate_of_their_word(seg):
    seg.add_word("北京学校", "nt", force=True)
    seg.add_word("上海", "ns", force=True)
    assert terms(seg, "北京学校", search=True, stop_words=["学校"])[0] == "北京"
    assert "学校" not in terms(seg, "北京学校", search=True, stop_words=["学校"])
    assert terms(seg, "上海，北京学校", search=True, stop_words=["北京学校"]) == ["上海"]
    assert terms(seg, "上海，北京学校", search=True, tags="ns,nr") == ["上海"]


def test_mistakes_are_named(seg):
    with pytest.raises(hancut.HancutError, match="no such file: 的"):
        terms(seg, "北京", stop_words="的")
    with pytest.raises(TypeError, match="a stop word must be a str"):
        terms(seg, "北京", stop_words=["的", float("nan")])
    with pytest.raises(TypeError, match="stop_words must be"):
        terms(seg, "北京", stop_words=True)
    with pytest.raises(hancut.HancutError, match="no word can have one of the tags"):
        terms(seg, "北京", tags=["NOUN"])


def test_a_list_of_file_names_is_not_taken_for_words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("北京\n", "utf-8")
    with pytest.raises(hancut.HancutError, match="is a file"):
        hancut.terms("北京", stop_words=[str(path)])
    with pytest.raises(hancut.HancutError, match="is a file"):
        hancut.Segmenter(user_words=[str(path)])
    assert list(hancut.Segmenter(user_words=["absent.txt"]).user_words()) == ["absent.txt"]
