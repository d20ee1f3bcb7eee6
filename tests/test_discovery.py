import random

import pytest
from click.testing import CliRunner

import hancut
from hancut.cli import main
from hancut.discovery import blocks, candidates, discover
from hancut.wordlist import read_word_list

WORDS = [
    "我们",
    "他们",
    "今天",
    "明天",
    "喜欢",
    "看见",
    "知道",
    "学校",
    "老师",
    "朋友",
    "城市",
    "工作",
    "的",
    "了",
    "在",
    "和",
    "很",
    "也",
    "去",
    "说",
]
NEW = ["魑魅岭", "饕餮"]


def sentences(words, count):
    rng = random.Random(count)
    return [[*rng.choices(words, k=rng.randint(4, 9)), "。"] for _ in range(count)]


@pytest.fixture(scope="module")
def model():
    return hancut.train(sentences(WORDS, 90), "hmm")


@pytest.fixture
def segmenter(model):
    return hancut.Segmenter(model)


@pytest.fixture(scope="module")
def texts():
    return ["".join(words) for words in sentences(WORDS + NEW, 200)]


def test_finds_whole_new_words_and_neither_their_parts_nor_known_ones(segmenter, texts):
    found = discover(segmenter, texts)
    assert sorted(new.word for new in found) == sorted(NEW)
    for new in found:
        assert new.occurrences == sum(text.count(new.word) for text in texts)
        assert new.word in new.example
        assert any(new.example in text for text in texts)


def test_user_words_are_not_new(segmenter, texts):
    segmenter.add_word(NEW[0])
    assert [new.word for new in discover(segmenter, texts)] == NEW[1:]


def test_min_count(segmenter, texts):
    counts = sorted(new.occurrences for new in discover(segmenter, texts))
    assert [new.occurrences for new in discover(segmenter, texts, min_count=counts[0] + 1)] == [
        counts[1]
    ]


def test_counts_stay_exact_across_blocks_and_pruning(segmenter, texts, monkeypatch):
    expected = {new.word: new.occurrences for new in discover(segmenter, texts)}
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 300)
    monkeypatch.setattr(blocks, "BYTES_IN_MEMORY", 1000)
    monkeypatch.setattr(candidates, "MOST_TALLIED", 100)
    assert {new.word: new.occurrences for new in discover(segmenter, iter(texts))} == expected


@pytest.mark.parametrize("texts", [[], [""], ["abc \ud800\0"], ["魑" * 5000], ["第八十六，"] * 50])
def test_text_without_new_words(segmenter, texts):
    assert discover(segmenter, texts) == []


def test_none_is_not_text(segmenter):
    with pytest.raises(TypeError):
        discover(segmenter, ["我们", None])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
def test_the_command_writes_user_words_that_a_spreadsheet_can_open(
    model, texts, tmp_path, monkeypatch, encoding
):
    monkeypatch.chdir(tmp_path)
    model.save("model")
    lines = ['=1+"' + text.replace(NEW[1], f',@\t-{NEW[1]}";') for text in texts]
    (tmp_path / "raw").write_bytes("\r\n".join(lines).encode(encoding))
    assert CliRunner().invoke(main, "discover raw -m model -o new.tsv").exit_code == 0
    table = (tmp_path / "new.tsv").read_text("utf-8")
    assert table.startswith("word\tcount\texample\n")
    assert {line.count("\t") for line in table.splitlines()} == {2}
    assert not set(table) & set('=+-@",;')
    assert sorted(read_word_list("new.tsv").words) == sorted(NEW)
    assert CliRunner().invoke(main, "discover raw -m model -o new.csv").exit_code == 0
    assert (tmp_path / "new.csv").read_text("utf-8-sig") == table.replace("\t", ",")
    assert sorted(read_word_list("new.csv").words) == sorted(NEW)
    assert "also an input" in CliRunner().invoke(main, "discover . -o raw").stderr


def test_an_empty_list_loads_too(tmp_path):
    path = tmp_path / "new.tsv"
    result = CliRunner().invoke(main, ["discover", "-m", "hmm", "-o", str(path)], input="你好\n")
    assert "No new words" in result.stderr
    assert hancut.Segmenter("hmm", path).user_words() == {}
