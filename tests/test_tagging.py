import random
import subprocess
import sys
import tracemalloc
import zlib
from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut
from hancut import HancutError, Model, ModelError, Segmenter
from hancut.model import container
from hancut.tagging import to_universal
from hancut.training.tagger import add_tagger


@pytest.fixture(scope="module")
def model(small_model, tagged_corpus):
    return add_tagger(small_model, tagged_corpus)


def altered(model, name, table):
    """The model with one table replaced or removed, and a checksum to match."""
    tables = {**model.tables, f"tagger.{name}": table}
    kept = {name: memoryview(table) for name, table in tables.items() if table is not None}
    return Model(container.pack(model.card, kept))


@given(st.text("我爱北京的 \n\0a1，😀\u0301𠮷\ud800", max_size=30) | st.text())
def test_tag_has_the_words_of_cut(model, text):
    segmenter = Segmenter(model)
    pairs = segmenter.tag(text)
    assert [word for word, _ in pairs] == segmenter.cut(text)
    assert pairs == segmenter.tag_words(segmenter.cut(text))
    assert {tag for _, tag in pairs} <= set(model.tags)


@pytest.mark.parametrize("length", [1, 2, 255, 256, 257, 511, 512, 513, 2000])
def test_spaces_change_no_tag(model, tagged_corpus, length):
    draw = random.Random(length)
    words = draw.choices([word for line in tagged_corpus for word in line.words], k=length)
    tag_words = Segmenter(model).tag_words
    expected = tag_words(words)
    spaced = tag_words([part for word in words for part in (word, draw.choice(" \t\u3000"))])
    assert spaced[::2] == expected
    assert {tag for _, tag in spaced[1::2]} == {"x"}


def test_one_huge_word(model):
    assert len(Segmenter(model).tag_words(["长" * 1_000_000, "a" * 1_000_000])) == 2


def test_threads_share_a_tagger(model, tagged_corpus):
    texts = ["".join(sentence.words) * 800 for sentence in tagged_corpus]
    segmenter = Segmenter(model)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(segmenter.tag, texts)) == list(map(segmenter.tag, texts))


def test_default_model_tags_by_script():
    words = [
        "用",
        "Python",
        "和",
        "ｉＰｈｏｎｅ",
        "、",
        "zxqv",
        " ",
        "café",
        "买",
        "3.5",
        "😀",
        "⌘",
    ]
    tags = dict(Segmenter().tag_words(words))
    assert {tags[word] for word in ("Python", "ｉＰｈｏｎｅ", "zxqv", "café")} == {"eng"}
    assert {tags[word] for word in "、 😀⌘"} == {"x"}
    assert tags["3.5"] == "m"


def test_tagging_needs_no_numpy():
    code = "import sys, hancut; hancut.tag('北京'); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_model_without_tags_says_how_to_get_them(small_model):
    with pytest.raises(HancutError, match="--pos"):
        _ = small_model.tagger


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("weights", None),
        ("weights", b"not zlib"),
        ("weights", zlib.compress(b"")),
        ("weights", zlib.compress(bytes(1024 + 3))),
        ("weights", zlib.compress(bytes(2048))[:-2]),
        ("weights", zlib.compress(bytes(2048)) + b"more"),
        ("entries", zlib.compress(bytes(3))),
        ("identities", array("I", [1])),
        ("identities", array("H", [1, 1])),
        ("fallbacks", array("I", [0] * 4)),
        ("fallbacks", array("I", [999] * 5)),
        ("fallbacks", array("I", [0, 0, 0, 0, 0xFFFFFFFF])),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_tables_are_refused(model, name, table):
    with pytest.raises(ModelError, match="cannot tag with this model"):
        _ = altered(model, name, table).tagger


@pytest.mark.parametrize("tags", [["n"], list(map(str, range(1001)))])
def test_a_card_with_the_wrong_tags_is_refused(model, tags):
    with pytest.raises(ModelError, match="tag"):
        _ = model.with_card(tags=tags).tagger


@pytest.mark.parametrize("name", ["weights", "entries"])
def test_a_table_is_not_expanded_past_its_limit(model, name):
    packer = zlib.compressobj(1)
    packed = b"".join(packer.compress(bytes(1 << 20)) for _ in range(100)) + packer.flush()
    damaged = altered(model, name, packed)
    tracemalloc.start()
    try:
        with pytest.raises(ModelError, match="wrong size"):
            _ = damaged.tagger
        assert tracemalloc.get_traced_memory()[1] < 40 << 20
    finally:
        tracemalloc.stop()


def test_words_that_all_collide_still_tag(model):
    count = 100_000
    crowded = altered(
        model, "identities", array("I", [n << 19 & 0xFFFFFFFF | 1 for n in range(count)])
    )
    crowded = altered(crowded, "entries", zlib.compress(bytes(4 * count)))
    assert [word for word, _ in Segmenter(crowded).tag("我爱北京")] == ["我", "爱", "北京"]


def test_universal_tags(model):
    pairs = [("我", "r"), ("爱", "v"), ("北京", "ns"), ("。", "x"), (" ", "x"), ("😀", "x")]
    pairs += [("茶", "Ng"), ("可乐", "brand"), ("该", "DET")]
    tags = "PRON VERB PROPN PUNCT X SYM NOUN X DET"
    assert " ".join(tag for _, tag in to_universal(model, pairs)) == tags


def test_universal_tags_cover_the_default_model():
    assert hancut.tag("我", universal=True) == [("我", "PRON")]


def test_universal_tags_refuse_another_tag_set(model):
    with pytest.raises(HancutError, match="such as NN"):
        to_universal(model.with_card(tags=["NN", *model.tags[1:]]), [])
