"""Every interface gives the same words, and the same entities, for the same awkward texts."""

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
PATTERN = "#[^#]+#"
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
    "#今天吃什么#2026年3月5日，𠮷田在北京大学研究人工智能，花了三百万元",
    "研究生命的起源，南京市长江大桥。" * 5000,
    "哈" * 10_000,
    "a" * 10_000,
]
INTERFACES = {}
FINDERS = {}


def interface(keeps=lambda word: True):
    """Registers a function that gives the words of TEXTS, or those that it `keeps` by design."""
    return lambda function: INTERFACES.setdefault(function.__name__, (function, keeps))


def is_visible(word):
    return not word.isspace()


def firsts(rows):
    return [[pair[0] for pair in row] for row in rows]


@pytest.fixture(params=["fine", "coarse"])
def segmenter(request):
    segmenter = hancut.Segmenter(user_words=USER_WORDS, coarse=request.param == "coarse")
    segmenter.add_pattern(PATTERN)
    return segmenter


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


def command_lines(segmenter, request, *arguments):
    folder = request.getfixturevalue("tmp_path")
    for name, lines in {"texts.txt": TEXTS, "words.txt": USER_WORDS}.items():
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    files = [str(folder / "texts.txt"), "--user-words", str(folder / "words.txt")]
    options = [
        "--pattern",
        PATTERN,
        *["--coarse"] * (segmenter.coarse and "entities" not in arguments),
    ]
    result = CliRunner().invoke(main, [*arguments, *files, *options], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout.split("\n")[:-1]


@interface(is_visible)
def cut_command(segmenter, request):
    lines = command_lines(segmenter, request, "cut", "--delimiter", "|")
    return [line.split("|") if line else [] for line in lines]


@interface(is_visible)
def tag_command(segmenter, request):
    lines = command_lines(segmenter, request, "tag", "--delimiter", "|")
    return [[pair.rpartition("/")[0] for pair in line.split("|") if pair] for line in lines]


@interface(is_visible)
def tokenize_command(segmenter, request):
    rows = map(
        json.loads, command_lines(segmenter, request, "tokenize", "--universal", "--confidence")
    )
    return [[token["text"] for token in row["tokens"]] for row in rows]


def jieba_tokenizer(segmenter):
    tokenizer = JiebaTokenizer()
    if not segmenter.coarse:
        tokenizer.segmenter = hancut.Segmenter()
    tokenizer.segmenter.add_pattern(PATTERN)
    for word in USER_WORDS:
        tokenizer.add_word(word)
    return tokenizer


@interface()
def jieba(segmenter, request):
    return list(map(jieba_tokenizer(segmenter).lcut, TEXTS))


@interface()
def jieba_posseg(segmenter, request):
    tagger = posseg.POSTokenizer(jieba_tokenizer(segmenter))
    return [[pair.word for pair in tagger.cut(text)] for text in TEXTS]


@interface(lambda word: is_term(word, frozenset()))
def vectorizer(segmenter, request):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    tokenizer = Tokenizer(segmenter, stop_words=None, normalize=False)
    return list(map(text.CountVectorizer(analyzer=tokenizer).build_analyzer(), TEXTS))


def spacy_docs(segmenter, request):
    """From a pipeline that has been saved and loaded."""
    library = pytest.importorskip("spacy")
    import_module("hancut.spacy")
    settings = {"@tokenizers": "hancut.Tokenizer.v1", "user_words": USER_WORDS}
    settings |= {"patterns": [PATTERN], "coarse": segmenter.coarse, "entities": True}
    folder = request.getfixturevalue("tmp_path")
    library.blank("zh", config={"nlp": {"tokenizer": settings}}).to_disk(folder)
    return library.load(folder).tokenizer.pipe(TEXTS)


@interface(is_visible)
def spacy(segmenter, request):
    return [[t.text for t in doc if not t.is_space] for doc in spacy_docs(segmenter, request)]


def spark_rows(function, segmenter, request):
    session = request.getfixturevalue("spark")
    frame = session.createDataFrame([(text,) for text in TEXTS], "text string")
    column = getattr(import_module("hancut.spark"), function)("text", segmenter)
    return [row for (row,) in frame.select(column).collect()]


@interface()
def spark(segmenter, request):
    return spark_rows("cut", segmenter, request)


@interface()
def explain(segmenter, request):
    return [segmenter.explain(t).words if 0 < len(t) < 99 else segmenter.cut(t) for t in TEXTS]


@pytest.mark.parametrize("name", INTERFACES)
def test_every_interface_gives_the_words_of_cut(name, segmenter, request):
    cut = list(map(segmenter.cut, TEXTS))
    assert ["".join(words) for words in cut] == TEXTS
    every_word = {word for words in cut for word in words}
    assert {*USER_WORDS, "#今天吃什么#"} <= every_word
    assert ("北京大学" in every_word) == segmenter.coarse

    words_of, keeps = INTERFACES[name]
    for found, words in zip(words_of(segmenter, request), cut, strict=True):
        assert found == list(filter(keeps, words))


def finder(function):
    """Registers a function that gives the entities of TEXTS, as tuples or mappings."""
    return FINDERS.setdefault(function.__name__, function)


@finder
def entities_unpickled(segmenter, request):
    return list(map(pickle.loads(pickle.dumps(segmenter)).entities, TEXTS))


@finder
def entities_batch(segmenter, request):
    return segmenter.entities_batch(iter(TEXTS * 3), threads=2)[-len(TEXTS) :]


@finder
def entities_arrow(segmenter, request):
    return segmenter.entities_arrow(pytest.importorskip("pyarrow").array(TEXTS), 2).to_pylist()


@finder
def entities_pandas(segmenter, request):
    return segmenter.entities_arrow(pytest.importorskip("pandas").Series(TEXTS)).tolist()


@finder
def entities_polars(segmenter, request):
    return segmenter.entities_arrow(pytest.importorskip("polars").Series(TEXTS)).to_list()


@finder
def entities_command(segmenter, request):
    lines = command_lines(segmenter, request, "entities", "--json")
    return [json.loads(line)["entities"] for line in lines]


@finder
def entities_spacy(segmenter, request):
    docs = spacy_docs(segmenter, request)
    return [[(e.text, e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in docs]


@finder
def entities_spark(segmenter, request):
    return [[e.asDict() for e in row] for row in spark_rows("entities", segmenter, request)]


@pytest.mark.parametrize("name", FINDERS)
def test_every_interface_gives_the_same_entities(name, segmenter, request):
    expected = list(map(segmenter.entities, TEXTS))
    assert {"LOC", "ORG", "TIME", "QUANTITY"} <= {e.label for row in expected for e in row}
    for found, row in zip(FINDERS[name](segmenter, request), expected, strict=True):
        assert [hancut.Entity(**e) if isinstance(e, dict) else e for e in found] == row


@pytest.mark.parametrize("flags", [[], ["--search"]])
def test_the_command_gives_the_tokens_of_tokenize(segmenter, request, flags):
    lines = command_lines(segmenter, request, "tokenize", "--universal", "--confidence", *flags)
    for text, line in zip(TEXTS, lines, strict=True):
        tokens = segmenter.tokenize(text, tags=True, confidence=True, search=bool(flags))
        expected = [token.as_dict() for token in tokens if is_visible(token.text)]
        tagged = [token for token in expected if "tag" in token]
        pairs = segmenter.model.to_universal((token["text"], token["tag"]) for token in tagged)
        for token, (_, tag) in zip(tagged, pairs, strict=True):
            token.update(tag=tag, confidence=pytest.approx(token["confidence"], abs=1e-4))
        assert json.loads(line)["tokens"] == expected
