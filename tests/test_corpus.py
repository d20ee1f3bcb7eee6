import io

import pytest

from hancut.corpus import format_corpus, read_corpus, split_corpus, write_corpus
from hancut.errors import HancutError
from hancut.problems import InputWarning
from hancut.sentence import Sentence

WORDS = ["我", "爱", "天安门"]
TAGS = ["r", "v", "ns"]


def read(text, **options):
    return read_corpus(io.StringIO(text), **options)


def conllu(*rows):
    return "".join("\t".join([*row.split(), *"_____"]) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("我 爱 天安门", None),
        ("\n 我\u3000爱\t 天安门 \n\n", None),
        ("我/爱/天安门", None),
        ("我 / 爱 / 天安门", None),
        ("我/ 爱/ 天安门", None),
        ("我|爱|天安门", None),
        ("我/r 爱/v 天安门/ns", TAGS),
        ("我_r 爱_v 天安门_ns", TAGS),
        ("我/代词 爱/动词 天安门/地名", ["代词", "动词", "地名"]),
        ("19980101-01-001-001/m  我/r  [爱/v  天安门/ns]nt", TAGS),
        ("[[我/r 爱{ai4}/v]/l 天安门/ns]/nz", TAGS),
        ("12\t\t 我/r  [爱] /v 天 [安] 门/ns \r\n", TAGS),
        (
            "# id = 1\n" + conllu("1 我 _ X r", "2-3 爱天 _ _ _", "2 爱 _ X v", "3 天安门 _ X ns"),
            TAGS,
        ),
        (conllu("1 我 _ r _", "2 爱 _ v _", "2.1 去 _ v _", "3 天安门 _ ns _"), TAGS),
        ("1\t我\tO\t-\t-\n2\t爱\tO\t-\t-\n3\t天安门\tB-LOC\t-\t-\n", None),
        ("我\tr\n爱\tv\n天安门\tns\n", TAGS),
        ("我 S\n爱 S\n天 B\n安 M\n门 E\n", None),
        ("我 b\n爱 b\n天 b\n安 i\n门 i\n", None),
        ("我\tS-r\n爱\tS+v\n天\tB-ns\n安\tM-ns\n门\tE-ns\n", TAGS),
        ("我/S 爱/S 天/B 安/M 门/E", None),
    ],
)
def test_one_sentence_is_enough_to_recognise_a_format(text, tags):
    assert read(text) == [Sentence(WORDS, tags)]


@pytest.mark.parametrize(
    "text",
    [
        "1/2 km/h",
        "速度 km/h m/s",
        "见 https://example.com/a 和 snake_case",
        "每 斤 3 元/kg",
        "男 / 女 均 可 报名",
        "他 说 [ 注 ] 和/或 # 号",
        "# 号 键\n1 个 人\n2 个 人",
        "维生素 B\n我 吃 了",
        "你好",
    ],
)
def test_spaced_words_that_look_like_another_format(text):
    assert read(text) == [Sentence(line.split()) for line in text.split("\n")]


def test_tagged_words_that_hold_the_markup():
    [sentence] = read("1/2/m 的/u //w [/w 注/n ]/w [笑]/x ,/, 好/a")
    assert sentence.words == ["1/2", "的", "/", "[", "注", "]", "[笑]", ",", "好"]
    assert sentence.tags == ["m", "u", "w", "w", "n", "w", "x", ",", "a"]


def test_partly_annotated_lines_mix_with_whole_ones():
    text = "去[[青禾小馆/nz]]吃 吧\n[[周可]]跑 5[[km/h]]\n我 爱 天安门\n没有标注的句子"
    assert read(text) == [
        Sentence(["去", "青禾小馆", "吃", "吧"], ["", "nz", "", ""], frozenset({0, 2, 3})),
        Sentence(["周可", "跑", "5", "km/h"], None, frozenset({1, 2})),
        Sentence(WORDS),
        Sentence(["没有标注的句子"], None, frozenset({0})),
    ]


def test_malformed_tokens_give_one_warning_with_file_and_line(tmp_path):
    (tmp_path / "a.txt").write_text("我/r 爱/v 他/r\n你/r 好 /w 吗/\n", encoding="utf-8")
    (tmp_path / "b.txt").write_text("天 B\n安 M\n\n门 E\n", encoding="utf-8")
    (tmp_path / "README.md").write_text("About this corpus", encoding="utf-8")
    with pytest.warns(InputWarning) as caught:
        sentences = read_corpus(tmp_path)
    assert [s.words for s in sentences[1:]] == [["你", "好", "吗"], ["天安"], ["门"]]
    assert sentences[1].tags == ["r", "", ""]
    [message] = [str(warning.message) for warning in caught]
    assert message.startswith("5 malformed tokens")
    assert "a.txt, line 2: '/w' has no word" in message
    assert "b.txt, line 4" in message


def test_uncut_text_is_refused_unless_the_format_is_given():
    with pytest.raises(HancutError, match="not seem to be cut into words"):
        read("我爱北京天安门\n今天的天气很好，我们去公园。")
    assert read("中华人民共和国", format="spaced") == [Sentence(["中华人民共和国"])]


def test_upos_on_request():
    assert read(conllu("1 我 _ PRON r"), format="conllu-upos") == [Sentence(["我"], ["PRON"])]


@pytest.mark.parametrize(
    ("corpus", "tags"),
    [
        ([WORDS], None),
        (iter([("我", " ", "爱", "", "天安门"), []]), None),
        ([list(zip(WORDS, TAGS, strict=True))], TAGS),
        ([Sentence(WORDS, TAGS)], TAGS),
        ([Sentence(["我 爱", " ", "天安门"], ["r", "x", "ns"])], ["r", "r", "ns"]),
        (["我 爱 天安门\n", ""], None),
        (["我/r 爱/v 天安门/ns"], TAGS),
    ],
)
def test_sentences_in_memory(corpus, tags):
    assert read_corpus(corpus) == [Sentence(WORDS, tags)]


@pytest.mark.parametrize("corpus", ["absent", ["absent.txt"], ["my corpus.txt"], ["语料/训练"]])
def test_a_missing_file_is_never_taken_for_a_sentence(corpus):
    with pytest.raises(HancutError, match="no such file"):
        read_corpus(corpus)


@pytest.mark.parametrize("corpus", [None, [None], [["我", float("nan")]], [[("我", "r", "x")]]])
def test_things_that_are_not_text(corpus):
    with pytest.raises(TypeError):
        read_corpus(corpus)


@pytest.mark.parametrize("format", ["word/tag", "word_tag", "conllu", "vertical", "bmes"])
def test_what_is_written_is_recognised_and_read_back(tmp_path, format):
    sentences = [Sentence(WORDS, TAGS), Sentence(["#", "1/2", "a_b", "杯"], ["w", "m", "x", "q"])]
    write_corpus(sentences, tmp_path / "out", format)
    assert read_corpus(tmp_path / "out") == sentences


@pytest.mark.parametrize("format", ["word/tag", "bmes"])
def test_partial_annotation_survives_writing(format):
    sentences = read("我们去[[青禾小馆/nz]]跑[[km/h/q]]和[[A/N/]]")
    assert sentences[0].words == ["我们去", "青禾小馆", "跑", "km/h", "和", "A/N"]
    assert read("".join(format_corpus(sentences, format))) == sentences
    with pytest.raises(HancutError, match="partly annotated"):
        list(format_corpus(sentences, "conllu"))


def test_a_split_is_seeded_and_shares_no_text():
    sentences = [Sentence(["第", f"{n}句"]) for n in range(50)]
    repeats = [Sentence([f"第{n}句"]) for n in range(50)]
    train, test = split_corpus(sentences + repeats, 0.2, seed=1)
    assert (len(train), len(test)) == (40, 10)
    assert sorted(train + test) == sorted(sentences)
    assert split_corpus(sentences, 0.2, seed=1) == (train, test)
    assert split_corpus(sentences, 0.2, seed=2) != (train, test)


def test_impossible_splits():
    with pytest.raises(HancutError, match="two different sentences"):
        split_corpus([Sentence(WORDS)] * 2)
    with pytest.raises(HancutError, match="between 0 and 1"):
        split_corpus([], 20)


@pytest.mark.parametrize(
    "text",
    [
        '我 爱 天安门\n"好 , 走"\n',
        'id,sentence\r\n1,我 爱 天安门\r\n2,"好 , 走"\r\n',
        'char,state\n我,S\n爱,S\n天,B\n安,M\n门,E\n,\n好,S\n",",S\n走,S\n',
    ],
)
def test_a_corpus_saved_by_a_spreadsheet(tmp_path, text):
    (tmp_path / "fixes.csv").write_bytes(text.encode("utf-8-sig"))
    assert read_corpus(tmp_path / "fixes.csv") == [Sentence(WORDS), Sentence(["好", ",", "走"])]


def test_a_spreadsheet_with_several_text_columns_is_refused(tmp_path):
    (tmp_path / "fixes.csv").write_text("我 爱 天安门,已校对\n", encoding="utf-8")
    with pytest.raises(HancutError, match="line 1: there are several columns"):
        read_corpus(tmp_path / "fixes.csv")


def test_a_line_left_uncut_does_not_become_one_word():
    with pytest.warns(InputWarning, match="line 2: .* is not cut into words"):
        assert read("我 爱 天安门\n今天天气很好。")[1].unmarked == {0}


@pytest.mark.parametrize(
    "text",
    [
        '{"text": "", "words": ["我", "爱", "天安门"]}\n{"text": null, "words": null}\n{}',
        '{"words": "我 爱 天安门"}',
        "id,text,words,label\n1,我爱天安门,我 爱 天安门,好评",
        "text\tlabel\n我 爱 天安门\t1",
        "n,words\n1,\"['我', '爱', '天安门']\"",
        "['我', '爱', '天安门']",
        '["我","爱","天安门"]',
    ],
)
def test_sentences_in_tables_and_lists(text):
    assert read(text) == [Sentence(WORDS)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("我 爱 天安门\t好评", "line 1: there are several columns"),
        ("\n1\t我 爱\t好\n2\t你 好\t差", "line 2: there are several columns"),
        ("很好吃\t1\n不好\t0", "several columns"),
        ("我/r 爱/v\tpos\n你/r 好/a\tneg", "several columns"),
        ("我 爱 天安门,1\n你 好,0", "several columns"),
        ("__label__1 我 爱", "several columns"),
        ("我,爱,北京", "marks between the words"),
        ("我、爱、北京", "marks between the words"),
        ('{"text": "我爱北京"}', "no field 'tagged' or 'words' or 'tokens', only text"),
        ('[["我", "爱"], ["你", "好"]]', "not one sentence's list"),
        ("['我', '爱']\n['你', '好']\n他 来", "line 3: '他 来' is not one sentence's list"),
    ],
)
def test_labels_and_brackets_never_become_words(text, message):
    with pytest.raises(HancutError, match=message):
        read(text)
