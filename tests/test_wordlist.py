import io

import pytest

from hancut.errors import HancutError
from hancut.problems import InputWarning
from hancut.wordlist import read_word_list

ENTRIES = [("青禾小馆", 1200, "nz"), ("Silver Harbor", 5, "ns"), ("C#", 7, "eng")]


def read(text, **options):
    source = io.StringIO(text) if isinstance(text, str) else text
    entries = read_word_list(source, **options)
    return list(zip(entries.words, entries.counts, entries.tags, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "青禾小馆 1200 nz\nSilver Harbor 5 ns\nC# 7 eng",
        "# my words\n\n 青禾小馆\u30001200  nz \r\nSilver Harbor 5 ns\n\nC# 7 eng\n",
        "青禾小馆 nz 1200\nSilver Harbor ns 5 nz 2\nC# eng 7",
        "|word|count|tag|\n|---|---|---|\n|青禾小馆|1200|nz|\n|Silver Harbor|5|ns|\n|C#|7|eng|",
        "word freq tag\n青禾小馆 1200 nz\nSilver Harbor 5 ns\nC# 7 eng",
        "青禾小馆 \t 1200\tnz\nSilver Harbor\t5\tns\nC# 7 eng",
        "青禾小馆，1200，nz\nSilver Harbor\t5\tns\nC# 7 eng",
        '青禾小馆,"1,200",nz\n"Silver Harbor", 5, ns\n,,\nC#,7,eng',
        "sep=;\n青禾小馆;1200,0;nz\nSilver Harbor;5;ns\nC#;7;eng",
        "1,青禾小馆,nz,1.2E+03\n2,Silver Harbor,ns,5\n3,C#,eng,7",
        "词性,词语,词频\nnz,青禾小馆,1200\nns,Silver Harbor,5\neng,C#,7",
        'ID;Word;Note;Count;POS\n1;青禾小馆;"a;\nb";1200;nz\n2;Silver Harbor;;5;ns\n3;C#;;7;eng',
    ],
)
def test_layouts(text):
    assert read(text) == ENTRIES


@pytest.mark.parametrize(
    "word",
    [
        "machine learning",
        "Silver Harbor",
        "慢一点，再慢一点",
        "Hello, world",
        "维生素 C",
        "小米 14 Pro",
        "iPhone 15 Pro Max",
        "1,000",
        "#话题#",
        *"#,;\"'，|",
    ],
)
def test_words_with_spaces_and_punctuation(word):
    assert read(f"{word}\n云杉") == [(word, None, None), ("云杉", None, None)]


def test_a_jieba_dictionary_with_every_shape_of_line():
    text = "云杉 5\n周可 2 nr\nrun_fast 3 eng\n台东\n凱莉 nz\nBlue Sky认证 2000\niPad nz\nvlog 1000"
    assert read(text) == [
        ("云杉", 5, None),
        ("周可", 2, "nr"),
        ("run_fast", 3, "eng"),
        ("台东", None, None),
        ("凱莉", None, "nz"),
        ("Blue Sky认证", 2000, None),
        ("iPad", None, "nz"),
        ("vlog", 1000, None),
    ]


@pytest.mark.parametrize("line", ["Windows 11", "plan b", "iPhone 15 pro"])
def test_an_ambiguous_line_is_named_and_the_fix_works(tmp_path, line):
    path = tmp_path / "words.txt"
    path.write_text(f"云杉\n{line}\n", encoding="utf-8")
    with pytest.raises(HancutError, match=r"words\.txt, line 2: .* double quotes, or a tab"):
        read(path)
    assert read(f'云杉\n"{line}"\n"{line}" 3 nz')[1:] == [(line, None, None), (line, 3, "nz")]


def test_what_settles_an_ambiguous_line(tmp_path):
    assert read("云杉 5\nPython 11")[1] == ("Python", 11, None)
    assert read("Python 11", trust_fields=True) == [("Python", 11, None)]
    assert read("云杉\n周可\nPython\t11")[2] == ("Python", 11, None)
    assert read("云杉\n周可\n小米 14\tnz")[2] == ("小米 14", None, "nz")
    assert read("word\nWindows 11") == [("Windows 11", None, None)]
    (tmp_path / "words.csv").write_text("Windows 11\n", encoding="utf-8")
    assert read(tmp_path / "words.csv") == [("Windows 11", None, None)]


def test_an_odd_quote_in_an_example_swallows_no_rows():
    text = 'word\tcount\texample\n云杉\t9\t"那是云杉\n周可\t7\t周可说"\n青禾\t3\t青禾'
    assert read(text) == [("云杉", 9, None), ("周可", 7, None), ("青禾", 3, None)]


def test_words_that_are_also_headings():
    assert [word for word, _, _ in read("云杉\n词语\n词频")] == ["云杉", "词语", "词频"]
    assert read("词语\t9\n词频\t8") == [("词语", 9, None), ("词频", 8, None)]
    assert read("词语\tn\n词频\tn") == [("词语", None, "n"), ("词频", None, "n")]


def test_cc_cedict_gives_both_scripts():
    text = "# CC\n#\n#\n#! v=1\n雲杉 云杉 [yun2 shan1] /spruce; fir/\n人 人 [ren2] /person/\n"
    assert [word for word, _, _ in read(text)] == ["云杉", "雲杉", "人"]


def test_a_bad_count_is_reported_and_its_word_kept():
    with pytest.warns(InputWarning, match=r"line 2: '3\?' is not a count"):
        assert read("云杉\t0.2\n周可\t3?") == [("云杉", 1, None), ("周可", None, None)]


def test_commas_that_could_mean_anything():
    with pytest.raises(HancutError, match="put each on its own line"):
        read("苹果,香蕉,梨")


def test_empty_and_legacy_files():
    assert read("") == read("\n \n") == []
    assert read(io.BytesIO("图书馆 3 n\r\n天安门\r\n".encode("gbk")))[0] == ("图书馆", 3, "n")


@pytest.mark.parametrize("opening", ["Autumn list\n\n", "植物\t数量\n"])
def test_an_unknown_title_or_header_is_left_out_and_reported(opening):
    with pytest.warns(InputWarning, match="line 1: .* title or header"):
        assert read(f"{opening}云杉\t9\n青禾\t3") == [("云杉", 9, None), ("青禾", 3, None)]


@pytest.mark.parametrize("text", ["word,\n云杉,", "# saved today\nWord\n云杉"])
def test_the_header_of_a_single_column(text):
    assert read(text) == [("云杉", None, None)]


def test_a_line_break_in_a_tag_never_reaches_the_output():
    with pytest.warns(InputWarning, match="line break"):
        entries = read_word_list(io.StringIO('word,tag\n北京,"n\ns"\n上海,ns\n'))
    assert (entries.words, entries.tags) == (["上海"], ["ns"])


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("青禾小馆 nz 1000", [("青禾小馆", 1000, "nz")]),
        ("青禾小馆\tuserDefine\t12", [("青禾小馆", 12, "userDefine")]),
        ("希望 v 386 n 96\n云杉 nbp 7", [("希望", 386, "v"), ("云杉", 7, "nbp")]),
        ("青禾小馆/nz\n好吃/a", [("青禾小馆", None, "nz"), ("好吃", None, "a")]),
        ("青禾小馆 5 名词\n周可 人名", [("青禾小馆", 5, "名词"), ("周可", None, "人名")]),
        ("code,name,cityCode\n110101,东城区,1101", [("东城区", None, None)]),
        ("600519,贵州茅台\n000001,平安银行", [("贵州茅台", None, None), ("平安银行", None, None)]),
    ],
)
def test_other_tools_dictionaries(text, entries):
    assert read(text) == entries


@pytest.mark.parametrize(
    "text",
    [
        "1. 青禾小馆\n2. 3.15晚会",
        "1、青禾小馆\n（2） 3.15晚会",
        "- 青禾小馆\n- 3.15晚会",
        '["青禾小馆", "3.15晚会"]',
        '[\n  "青禾小馆",\n  "3.15\\u665a会"\n]',
        "['青禾小馆', '3.15晚会']",
    ],
)
def test_numbered_lists_and_arrays(text):
    assert read(text) == [("青禾小馆", None, None), ("3.15晚会", None, None)]


@pytest.mark.parametrize("text", ["苹果园区\n香蕉大道\n\n词条\n橘子洲头", "的\n了\n\n词语\n是"])
def test_a_heading_further_down_is_a_word(text):
    assert [word for word, _, _ in read(text)] == text.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("股票代码,股票简称\n600519,贵州茅台", "line 1: '股票代码,股票简称' is not a word with"),
        ("股票代码,股票简称,权重\n600519,贵州茅台,3", "line 1: which of the columns"),
        ("云杉\t一种树\n名称\t事物的名字", "line 1: .* is not a word with"),
        ("云杉\t5\n周可\t7\n青禾\t好吃", "line 3: .* is not a word with"),
        ("word,count\n你好,世界,5", "line 2: 3 cells under 2 headings"),
        ("的,了,是,在", "line 1: '的,了,是,在'"),
        ("的,词语,是", "line 1: '的,词语,是'"),
        ("the,of", "line 1: 'the,of'"),
        ("甲、乙、丙", "line 1: '甲、乙、丙' seems to be more than one word"),
        ("的，了\n是，在", "more than one word"),
        ("的 了 是", "more than one word"),
        ("青禾小馆 5 餐厅", "more than one word"),
        ("青禾小馆:5", "more than one word"),
        ("12 青禾小馆\n7 云杉", "more than one word"),
        ("青禾小馆 1.0 1.0 n", "line 1: .* two numbers"),
        ("云杉\n元/t", "line 2: '元/t' could be one word"),
        ('{"青禾小馆": 5}', "not one array of words"),
    ],
)
def test_what_fits_no_layout_is_refused(text, message):
    with pytest.raises(HancutError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "warning", "words"),
    [
        ("我的词表\n\n词语,词频\n云杉,5", "line 1: '我的词表' stands above", ["云杉"]),
        ("词语\n云杉", "line 1: '词语' is taken for a heading", ["云杉"]),
        ("云杉\n周可\n甲、乙、丙", "line 3: .* kept as one word", ["云杉", "周可", "甲、乙、丙"]),
        ("词语,词频\n云杉,5\n周可,7\n合计,12", "line 4: .* a total", ["云杉", "周可"]),
        ("word,count\n云杉,5\n,7", "line 3: .* has no word", ["云杉"]),
    ],
)
def test_no_line_is_dropped_or_doubted_in_silence(text, warning, words):
    with pytest.warns(InputWarning, match=warning):
        assert [word for word, _, _ in read(text)] == words


@pytest.mark.parametrize("text", ["地丛鹟\t0", "地丛鹟 0", "词语,权重\n地丛鹟,0.0"])
def test_a_count_of_0_forbids_a_word_only_for_jieba(segmenter, text):
    segmenter.load_user_words(io.StringIO(text))
    assert "地丛鹟" in segmenter.user_words()
    assert read(text, trust_fields=True) == [("地丛鹟", 0, None)]


def test_a_file_can_split_a_word(segmenter):
    segmenter.load_user_words(io.StringIO('北京 split\n"天安 门" split\nstock split'))
    assert segmenter.cut("北京，天安门") == ["北", "京", "，", "天安", "门"]
    assert "stock split" in segmenter.user_words()


def test_a_sogou_dictionary_is_named():
    with pytest.raises(HancutError, match=r"Sogou \.scel dictionary, which is not supported"):
        read(io.BytesIO(b"\x40\x15\0\0DCS\x01\x01"))
