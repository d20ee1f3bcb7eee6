"""What programs written for jieba rely on."""

import inspect
import io
import pickle
import re

import pytest
from click.testing import CliRunner

import hancut
from hancut import jieba
from hancut.jieba import analyse, posseg
from hancut.jieba.__main__ import main

TEXT = "我们在北京研究熊猫， the 熊猫喜欢竹子。"


@pytest.fixture
def tk():
    return jieba.Tokenizer()


def test_cutting_gives_the_native_words():
    assert inspect.isgenerator(jieba.cut(TEXT))
    assert list(jieba.cut(sentence=TEXT, cut_all=False)) == jieba.lcut(TEXT) == hancut.cut(TEXT)
    assert list(jieba.cut_for_search(TEXT)) == hancut.cut_for_search(TEXT)
    assert [tuple(item) for item in posseg.cut(TEXT)] == hancut.tag(TEXT)
    assert list(jieba.tokenize(TEXT, mode="search")) == [
        (token.text, token.start, token.end) for token in hancut.tokenize(TEXT, search=True)
    ]


def test_bytes_are_decoded_and_other_things_refused():
    assert jieba.lcut(TEXT.encode()) == jieba.lcut(TEXT.encode("gbk")) == jieba.lcut(TEXT)
    with pytest.raises(ValueError, match="neither UTF-8 nor GBK"):
        jieba.lcut(b"\xff\xff")
    with pytest.raises(ValueError, match="takes a str"):
        list(jieba.tokenize(TEXT.encode()))
    with pytest.raises(TypeError):
        jieba.lcut(float("nan"))


def test_without_hmm_every_long_word_is_known():
    text = "欧阳魑魅先生在北京"
    words = jieba.lcut(text, HMM=False)
    assert "".join(words) == text
    assert all(len(word) == 1 or jieba.get_FREQ(word) for word in words)
    assert [item.word for item in posseg.lcut(text, HMM=False)] == words
    assert [word for word, _, _ in jieba.tokenize(text, HMM=False)] == words
    assert {"清华", "清华大学", "大学"} <= set(jieba.cut("清华大学", cut_all=True))


def test_pairs():
    item = posseg.pair("北京", "ns")
    assert (str(item), repr(item)) == ("北京/ns", "pair('北京', 'ns')")
    assert item.encode("gbk") == "北京/ns".encode("gbk")
    assert dict([item]) == {"北京": "ns"}
    assert {item, pickle.loads(pickle.dumps(item))} == {posseg.pair("北京", "ns")}
    assert posseg.pair("a", "x") < item != ("北京", "ns")
    assert [item.flag for item in posseg.lcut("， hello")] == ["x", "x", "eng"]


def test_adding_deleting_and_tuning(tk):
    tk.add_word("熊猫竹子", "20000", "nz")
    tk.add_word("")
    assert tk.suggest_freq("熊猫竹子", True) == tk.FREQ["熊猫竹子"] == 20000
    assert posseg.POSTokenizer(tk).lcut("熊猫竹子") == [posseg.pair("熊猫竹子", "nz")]
    assert jieba.lcut("熊猫竹子") != ["熊猫竹子"]
    assert tk.suggest_freq(("熊猫竹", "子")) == 0
    assert tk.lcut("熊猫竹子") == ["熊猫竹子"]
    tk.suggest_freq(("北", "京"), tune=True)
    tk.del_word("我们")
    assert tk.lcut("我们，北京") == ["我", "们", "，", "北", "京"]
    assert tk.get_FREQ("北京") == 0


def test_user_dictionaries_add_up(tk, tmp_path):
    (tmp_path / "user.txt").write_bytes("\ufeff熊猫竹子 5 nz\r\n\r\n北京 0\r\n".encode())
    tk.load_userdict(tmp_path / "user.txt")
    tk.load_userdict(io.BytesIO(b"machine learning 3 n\n"))
    words = tk.lcut("熊猫竹子，北京，machine learning")
    assert words == ["熊猫竹子", "，", "北", "京", "，", "machine learning"]
    assert tk.user_word_tag_tab == {"熊猫竹子": "nz", "machine learning": "n"}


def test_an_assigned_line_pattern_is_used(tk, monkeypatch):
    monkeypatch.setattr(jieba, "re_userdict", re.compile("^(.+?)(@@[0-9]+)?(@@[a-z]+)?$"))
    tk.load_userdict(io.StringIO("Windows 11@@7@@nz\nplan b\n"))
    assert tk.added == {"Windows 11": (7, "nz"), "plan b": (1, None)}


def test_the_dicts_are_live(tk):
    assert tk.FREQ["北京"] == tk.FREQ["電腦"] == 1
    assert "qzx" not in tk.FREQ
    tk.FREQ["熊猫竹子"] = 9
    tk.user_word_tag_tab["熊猫竹子"] = "food"
    assert tk.segmenter.user_words() == {"熊猫竹子": "food"}
    del tk.user_word_tag_tab["熊猫竹子"]
    assert tk.segmenter.user_words() == {"熊猫竹子": None}
    del tk.FREQ["熊猫竹子"], tk.FREQ["北京"]
    assert tk.lcut("熊猫竹子，北京") == [*jieba.lcut("熊猫竹子"), "，", "北", "京"]


def test_a_main_dictionary_holds_the_only_known_words(tmp_path):
    path = tmp_path / "dict.txt"
    path.write_text("京大 5 ns\n北京大学 9 nt\n学 3 v\n", encoding="utf-8")
    tk = jieba.Tokenizer(dictionary=str(path))
    assert tk.lcut("我们，北京大学", HMM=False) == ["我", "们", "，", "北京大学"]
    assert tk.lcut_for_search("北京大学") == ["京大", "北京大学"]
    assert tk.lcut("北京大学", cut_all=True) == ["北京大学", "京大"]
    assert (dict(tk.FREQ), tk.total) == ({"京大": 5, "北京大学": 9, "学": 3}, 17)
    with tk.get_dict_file() as file:
        assert file.read() == path.read_bytes()
    with pytest.raises(ValueError, match="no such file"):
        tk.set_dictionary(tmp_path / "absent.txt")
    assert "京大" in tk.FREQ


def test_tokenizers_pickle_with_their_words(tk):
    tk.add_word("熊猫竹子")
    assert pickle.loads(pickle.dumps(tk.lcut))("熊猫竹子") == ["熊猫竹子"]
    assert (
        pickle.loads(pickle.dumps(posseg.POSTokenizer(tk))).lcut("熊猫竹子")[0].word == "熊猫竹子"
    )


def test_housekeeping_is_accepted_and_the_rest_refused(tk):
    jieba.setLogLevel(log_level="ERROR")
    jieba.enable_parallel(4)
    jieba.disable_parallel()
    assert not tk.initialized
    tk.check_initialized()
    assert tk.initialized
    for call in (
        jieba.enable_paddle,
        lambda: jieba.lcut(TEXT, use_paddle=True),
        lambda: posseg.lcut(TEXT, use_paddle=True),
        lambda: jieba.get_DAG(TEXT),
        tk.FREQ.clear,
    ):
        with pytest.raises(NotImplementedError):
            call()


def test_extract_tags(tmp_path):
    assert analyse.extract_tags(sentence=TEXT, topK=1) == ["熊猫"]
    assert "the" not in analyse.extract_tags(TEXT, None)
    assert analyse.extract_tags(TEXT, allowPOS="ns", withFlag=True) == [posseg.pair("北京", "ns")]
    (tmp_path / "idf.txt").write_text("熊猫 1\n竹子 8\n北京 3\n", encoding="utf-8")
    (tmp_path / "stop.txt").write_text("北京\n", encoding="utf-8")
    extractor = analyse.TFIDF(tmp_path / "idf.txt")
    extractor.stop_words = {"四川"}
    extractor.set_stop_words(tmp_path / "stop.txt")
    found = extractor.extract_tags("熊猫，竹子，北京，四川，2024，熊猫", withWeight=True)
    assert found == [("竹子", 8 / 4), ("2024", 3 / 4), ("熊猫", 2 / 4)]


def test_stop_words_of_the_class_start_each_new_extractor():
    class Own(analyse.TFIDF):
        STOP_WORDS = analyse.TFIDF.STOP_WORDS | {"熊猫"}

    assert Own().extract_tags("熊猫，the，竹子") == ["竹子"]
    analyse.TextRank().stop_words.add("竹子")
    assert "竹子" not in analyse.TextRank.STOP_WORDS


def test_the_word_tags_are_live(tk):
    tagger = posseg.POSTokenizer(tk)
    assert (tagger.word_tag_tab["北京"], tagger.word_tag_tab.get("qzx")) == ("ns", None)
    tk.add_word("熊猫竹子", tag="nz")
    tagger.word_tag_tab["北京"] = "city"
    assert tagger.word_tag_tab["熊猫竹子"] == "nz"
    assert tagger.lcut("北京") == [posseg.pair("北京", "city")]
    del tagger.word_tag_tab["熊猫竹子"]
    assert "熊猫竹子" not in tagger.word_tag_tab
    assert "北京" in list(tagger.word_tag_tab)


def test_textrank():
    assert analyse.textrank("问题，，，经济，，，学校", 1, True) == [("经济", 1.0)]
    assert "我们" not in analyse.textrank(TEXT)


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ([], "我 / 爱 / 北京\n\n"),
        (["-q", "-d"], "我 爱 北京\n\n"),
        (["-", "-d", "|", "-n"], "我|爱|北京\n\n"),
        (["-d", "-p"], "我_r 爱_v 北京_ns\n\n"),
        (["-V"], "Jieba 0.42.1 (hancut)\n"),
    ],
)
def test_command_line(arguments, output):
    assert CliRunner().invoke(main, arguments, input="我爱北京\r\n\r\n").output == output


def test_command_line_mistakes():
    assert "no such file" in CliRunner().invoke(main, ["absent.txt"]).stderr
    assert CliRunner().invoke(main, ["one.txt", "two.txt"]).exit_code == 2


def test_a_dictionary_may_be_a_list_of_lines(tk):
    tk.load_userdict(["青禾小馆 3 nt\n", "松间月下".encode()])
    assert tk.added == {"青禾小馆": (3, "nt"), "松间月下": (1, None)}


def test_a_missing_dictionary_raises_what_jieba_raises(tk, tmp_path):
    with pytest.raises(FileNotFoundError):
        tk.load_userdict(tmp_path / "absent.txt")


def test_a_small_frequency_deletes_nothing(tk):
    tk.add_word("青禾小馆", 0.5)
    assert tk.lcut("青禾小馆") == ["青禾小馆"]


@pytest.mark.parametrize("freq", ["nz", float("nan"), float("inf"), -1])
def test_a_frequency_that_is_no_count(tk, freq):
    with pytest.raises(hancut.HancutError, match="frequency of '青禾小馆'"):
        tk.add_word("青禾小馆", freq)
