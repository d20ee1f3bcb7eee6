"""Every interface gives the same words for the same awkward texts."""

import json
import pickle
from importlib import import_module

import pytest
from click.testing import CliRunner

import hancut
from hancut.analysis.terms import is_term
from hancut.cli import main
from hancut.jieba import posseg
from hancut.jieba.tokenizer import Tokenizer as JiebaTokenizer
from hancut.tokenizer import Tokenizer

pytest_plugins = ["tests.spark_cluster"]

USER_WORDS = ["New York", "机器 学习", "维生素B12(片剂)盒", "𠮷野家"]
TEXTS = [
    "我爱北京天安门。",
    "",
    " ",
    "  前面 中间\t\u3000后面\u00a0 ",
    "北京\0上海\0",
    "一家👨‍👩‍👧‍👦来了👍🏽🇨🇳1️⃣",
    "𠮷野家的𩸽和𠀀𠀁",
    "请看https://example.com/a?b=1&c=%E4#d，或写信给li.lei@example.com",
    "ＡＢＣ的cafe\u0301涨了3.14%，臺灣也一樣",
    "他在New York学机器 学习，买维生素B12(片剂)盒",
    '"引号",逗号\\斜线/和\u2028分隔',
    "研究生命的起源，南京市长江大桥。" * 5000,
    "哈" * 10_000,
    "a" * 10_000,
]
INTERFACES = {}


def interface(keeps=lambda word: True):
    """Registers a function that gives the words of TEXTS, or those that it `keeps` by design."""
    return lambda function: INTERFACES.setdefault(function.__name__, (function, keeps))


def is_visible(word):
    return not word.isspace()


def firsts(rows):
    return [[pair[0] for pair in row] for row in rows]


@pytest.fixture
def segmenter():
    return hancut.Segmenter(user_words=USER_WORDS)


@interface()
def tag(segmenter, request):
    return firsts(map(segmenter.tag, TEXTS))


@interface()
def tokenize(segmenter, request):
    options = {"tags": True, "confidence": True}
    return [[text[t.start : t.end] for t in segmenter.tokenize(text, **options)] for text in TEXTS]


@interface()
def unpickled(segmenter, request):
    return list(map(pickle.loads(pickle.dumps(segmenter)).cut, TEXTS))


@interface()
def cut_batch(segmenter, request):
    return segmenter.cut_batch(iter(TEXTS), threads=2)


@interface()
def tag_batch(segmenter, request):
    return firsts(segmenter.tag_batch(TEXTS, threads=2))


@interface()
def cut_arrow(segmenter, request):
    return segmenter.cut_arrow(pytest.importorskip("pyarrow").array(TEXTS), threads=2).to_pylist()


@interface()
def tag_arrow(segmenter, request):
    rows = segmenter.tag_arrow(pytest.importorskip("pyarrow").array(TEXTS)).to_pylist()
    return [[pair["word"] for pair in row] for row in rows]


@interface()
def pandas(segmenter, request):
    return segmenter.cut_arrow(pytest.importorskip("pandas").Series(TEXTS)).tolist()


@interface()
def polars(segmenter, request):
    return segmenter.cut_arrow(pytest.importorskip("polars").Series(TEXTS)).to_list()


def command_lines(request, *arguments):
    folder = request.getfixturevalue("tmp_path")
    for name, lines in {"texts.txt": TEXTS, "words.txt": USER_WORDS}.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    files = [str(folder / "texts.txt"), "--user-words", str(folder / "words.txt")]
    result = CliRunner().invoke(main, [*arguments, *files], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout.split("\n")[:-1]


@interface(is_visible)
def cut_command(segmenter, request):
    lines = command_lines(request, "cut", "--delimiter", "|")
    return [line.split("|") if line else [] for line in lines]


@interface(is_visible)
def tag_command(segmenter, request):
    lines = command_lines(request, "tag", "--delimiter", "|")
    return [[pair.rpartition("/")[0] for pair in line.split("|") if pair] for line in lines]


@interface(is_visible)
def tokenize_command(segmenter, request):
    rows = map(json.loads, command_lines(request, "tokenize"))
    return [[token["text"] for token in row["tokens"]] for row in rows]


def jieba_tokenizer():
    tokenizer = JiebaTokenizer()
    for word in USER_WORDS:
        tokenizer.add_word(word)
    return tokenizer


@interface()
def jieba(segmenter, request):
    return list(map(jieba_tokenizer().lcut, TEXTS))


@interface()
def jieba_posseg(segmenter, request):
    tagger = posseg.POSTokenizer(jieba_tokenizer())
    return [[pair.word for pair in tagger.cut(text)] for text in TEXTS]


@interface(lambda word: is_term(word, frozenset()))
def vectorizer(segmenter, request):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    tokenizer = Tokenizer(segmenter, stop_words=None, normalize=False)
    return list(map(text.CountVectorizer(analyzer=tokenizer).build_analyzer(), TEXTS))


@interface()
def spacy(segmenter, request):
    library = pytest.importorskip("spacy")
    import_module("hancut.spacy")
    settings = {"@tokenizers": "hancut.Tokenizer.v1", "user_words": USER_WORDS}
    docs = library.blank("zh", config={"nlp": {"tokenizer": settings}}).pipe(TEXTS)
    return [[part for t in doc for part in (t.text, t.whitespace_) if part] for doc in docs]


@interface()
def spark(segmenter, request):
    session = request.getfixturevalue("spark")
    frame = session.createDataFrame([(text,) for text in TEXTS], "text string")
    rows = frame.select(import_module("hancut.spark").cut("text", segmenter)).collect()
    return [words for (words,) in rows]


@pytest.mark.parametrize("name", INTERFACES)
def test_every_interface_gives_the_words_of_cut(name, segmenter, request):
    cut = list(map(segmenter.cut, TEXTS))
    assert ["".join(words) for words in cut] == TEXTS
    assert set(USER_WORDS) <= {word for words in cut for word in words}

    words_of, keeps = INTERFACES[name]
    for found, words in zip(words_of(segmenter, request), cut, strict=True):
        assert found == list(filter(keeps, words))
