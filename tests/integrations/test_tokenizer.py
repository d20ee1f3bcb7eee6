import pickle

import pytest
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

import hancut
from hancut.tokenizer import Tokenizer

TEXTS = ["北京大学的图书馆。", "Ｐｙｔｈｏｎ和PYTHON！", "Big T恤", ""]


@pytest.fixture
def segmenter(joint_model):
    segmenter = hancut.Segmenter(joint_model)
    for word in ["北京大学", "北京", "大学", "图书馆"]:
        segmenter.add_word(word, "place", force=True)
    segmenter.add_word("Big T恤", "brand", force=True)
    return segmenter


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["北京大学", "big t恤"]),
        ({"stop_words": None}, ["北京大学", "的", "big t恤"]),
        ({"stop_words": ["北京大学"]}, ["的", "big t恤"]),
        ({"normalize": False}, ["北京大学", "Big T恤"]),
        ({"tags": ["brand"]}, ["big t恤"]),
        ({"search": True, "tags": ["brand"]}, ["big", "t", "恤", "big t", "t恤"]),
    ],
)
def test_options_choose_the_words(segmenter, options, expected):
    assert Tokenizer(segmenter, **options)("北京大学的 Big T恤！") == expected


def test_a_vectorizer_survives_cloning_and_pickling(segmenter, tmp_path):
    stop_words = tmp_path / "stop.txt"
    stop_words.write_text("的\n和\n", encoding="utf-8")
    vectorizer = CountVectorizer(analyzer=Tokenizer(segmenter, stop_words=stop_words))
    stop_words.unlink()
    loaded = pickle.loads(pickle.dumps(clone(vectorizer).fit(TEXTS)))
    assert list(loaded.get_feature_names_out()) == ["big t恤", "python", "北京大学", "图书馆"]
    counts = loaded.transform(TEXTS).toarray().tolist()
    assert counts == [[0, 0, 1, 1], [0, 2, 0, 0], [1, 0, 0, 0], [0, 0, 0, 0]]


def test_a_vectorizer_makes_ngrams(segmenter):
    vectorizer = TfidfVectorizer(
        tokenizer=Tokenizer(segmenter), token_pattern=None, lowercase=False, ngram_range=(2, 2)
    )
    assert set(vectorizer.fit(TEXTS).vocabulary_) == {"北京大学 图书馆", "python python"}


def test_bm25s_finds_a_word_inside_another(segmenter):
    bm25s = pytest.importorskip("bm25s")
    tokenizer = Tokenizer(segmenter, search=True)
    retriever = bm25s.BM25()
    retriever.index([tokenizer(text) for text in TEXTS], show_progress=False)
    queries = [tokenizer("北京"), tokenizer("Python")]
    found, scores = retriever.retrieve(queries, k=1, show_progress=False)
    assert found.tolist() == [[0], [1]]
    assert (scores > 0).all()


def test_passing_the_class_itself_is_explained():
    with pytest.raises(TypeError, match=r"Tokenizer\(\)"):
        CountVectorizer(analyzer=Tokenizer).fit(TEXTS)
