import pickle
import random
import threading
from itertools import product

import pytest
from click.testing import CliRunner

import hancut
from hancut.cli import main
from hancut.discovery import candidates, discover, reading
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
    monkeypatch.setattr(reading, "BLOCK_CHARACTERS", 300)
    monkeypatch.setattr(reading, "BYTES_IN_MEMORY", 1000)
    monkeypatch.setattr(candidates, "MOST_TALLIED", 400)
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
    assert table.startswith("word\tcount\texample\ttag\n")
    assert {line.count("\t") for line in table.splitlines()} == {3}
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


@pytest.mark.parametrize("threads", [1, 3])
def test_one_endless_line_gives_the_same_words(segmenter, texts, monkeypatch, threads):
    expected = {new.word: new.occurrences for new in discover(segmenter, texts)}
    monkeypatch.setattr(reading, "BLOCK_CHARACTERS", 200)
    found = discover(segmenter, ["".join(texts)], threads=threads)
    assert {new.word: new.occurrences for new in found} == expected


def test_both_scripts_count_as_one_word(segmenter, texts):
    mixed = [text.replace("岭", "嶺") if number % 2 else text for number, text in enumerate(texts)]
    (new,) = [new for new in discover(segmenter, mixed) if new.word.startswith("魑")]
    assert new.occurrences == sum(text.count("魑魅岭") for text in texts)
    assert new.word in new.example


def test_what_follows_numbers_is_a_measure(segmenter, texts):
    rng = random.Random(0)
    counted = [text.replace("饕餮", rng.choice("两三五八几半每7") + "饕餮") for text in texts]
    assert {new.word for new in discover(segmenter, counted)} & set(NEW) == {"魑魅岭"}


def test_months_are_not_cut_off_their_numbers():
    numbers, aches = "一两三四五六七八九几半", ["咳嗽", "头晕", "腰疼", "失眠"]
    texts = [f"{ache}{number}个月了，还没好。" for number in numbers for ache in aches]
    assert not [word for word in hancut.Segmenter().adapt(texts) if "个" in word]


def test_a_stock_phrase_is_no_word():
    assert hancut.Segmenter().adapt(["他问：“你来了？”", "我很好", "好吃吗"] * 50) == []


def test_adapting_uses_the_words_at_once_and_keeps_them(segmenter, texts):
    words = segmenter.adapt(iter(texts))
    assert sorted(words) == sorted(NEW)
    assert segmenter.user_words() == dict.fromkeys(words)
    for adapted in segmenter, pickle.loads(pickle.dumps(segmenter)):
        assert adapted.cut("我们去魑魅岭") == ["我们", "去", "魑魅岭"]
    assert segmenter.adapt(texts) == []


def test_adapting_reads_paths(segmenter, texts, tmp_path):
    (tmp_path / "raw.txt").write_text("\n".join(texts), "utf-8")
    with pytest.raises(hancut.HancutError, match="Path"):
        segmenter.adapt([str(tmp_path / "raw.txt")])
    assert sorted(segmenter.adapt(tmp_path)) == sorted(NEW)


@pytest.mark.parametrize("texts", ["我们去魑魅岭", "raw.txt", {"id": "我们"}, b"abc", None, [None]])
def test_adapting_refuses_what_it_could_misread(segmenter, texts):
    with pytest.raises(TypeError):
        segmenter.adapt(texts)


def test_texts_are_drawn_by_the_callers_thread(segmenter, texts, monkeypatch):
    monkeypatch.setattr(reading, "BLOCK_CHARACTERS", 100)
    threads = set()
    segmenter.adapt((threads.add(threading.get_ident()) or text for text in texts), threads=2)
    assert threads == {threading.get_ident()}


@pytest.mark.parametrize(
    "settle",
    [
        lambda segmenter: segmenter.add_word("魑魅", "nz"),
        lambda segmenter: segmenter.add_word("魑魅嶺", "nz"),
        lambda segmenter: segmenter.add_word("岭知道", force=True),
        lambda segmenter: segmenter.split_word("魑魅", "岭"),
        lambda segmenter: segmenter.split_word("魑魅岭"),
        lambda segmenter: segmenter.add_pattern("岭[的了在]"),
    ],
)
def test_adapting_leaves_what_the_user_settled(segmenter, texts, settle):
    settle(segmenter)
    own = segmenter.user_words().items()
    assert "魑魅岭" not in segmenter.adapt(texts)
    assert own <= segmenter.user_words().items()
    assert "饕餮" in segmenter.user_words()


def test_a_known_word_that_keeps_being_split_is_offered():
    corpus = sentences([*WORDS, "饕", "餮"], 90) + [["饕餮"]] * 3
    model = hancut.train(corpus, "hmm")
    segmenter = hancut.Segmenter(model)
    assert "饕餮" in model.vocabulary()
    assert "饕餮" not in segmenter.cut("我们喜欢饕餮。")
    assert segmenter.adapt("".join(words) for words in sentences([*WORDS, "饕餮"], 200)) == ["饕餮"]


FRAMES = [
    "{}笑道：“你来了。”",
    "记者昨天采访了{}。",
    "{}先生今年四十岁。",
    "众人都向{}看去。",
    "我和{}是同学。",
    "{}说，明天就走。",
    "{}怒气冲冲地走了。",
    "主任{}出席会议。",
    "只见{}面色一沉。",
    "这件事要问{}才知道。",
    "{}点了点头。",
    "他对{}很有好感。",
]


@pytest.mark.parametrize("coarse", [False, True])
@pytest.mark.parametrize("name", ["卫不疑", "周半仙", "衛長風"])
def test_a_recurring_name_is_an_entity_everywhere(name, coarse):
    texts = [frame.format(name) for frame in FRAMES]
    segmenter = hancut.Segmenter(coarse=coarse)
    segmenter.adapt(texts)
    for text in texts:
        assert (name, "PER") in [(found.text, found.label) for found in segmenter.entities(text)]
        assert (name, "nr") in segmenter.tag(text)


def test_the_table_carries_tags(tmp_path):
    text = "\n".join(frame.format("卫长枫") for frame in FRAMES)
    path = tmp_path / "names.csv"
    assert CliRunner().invoke(main, ["discover", "-o", str(path)], input=text).exit_code == 0
    assert hancut.Segmenter(user_words=path).user_words()["卫长枫"] == "nr"


def test_a_coarse_segmenter_keeps_names_that_hold_a_new_word():
    whole = {"林雅茵建筑师事务所": "图纸由{}设计。", "林雅茵基金会": "他向{}捐了款。"}
    texts = [frame.format("林雅茵") for frame in FRAMES]
    texts += [frame.format(name) for name, frame in whole.items()]
    segmenter = hancut.Segmenter(coarse=True)
    before = [segmenter.cut(text) for text in texts[-2:]]
    assert any(set(words) & whole.keys() for words in before)
    assert "林雅茵" in segmenter.adapt(texts)
    for words in before:
        assert set(words) & whole.keys() <= set(segmenter.cut("".join(words)))


def test_a_model_without_entities_gives_no_tags():
    segmenter = hancut.Segmenter("hmm")
    assert "卫长枫" in segmenter.adapt(frame.format("卫长枫") for frame in FRAMES)
    assert set(segmenter.user_words().values()) == {None}


def test_a_models_own_label_becomes_the_tag(tmp_path):
    path, teas = tmp_path / "teas.txt", ["铁观音", "碧螺春", "大红袍", "鸭屎香"]
    frames = ["我想喝{}。", "{}很好喝。", "来一杯{}吧。", "这里的{}不错。"]
    lines = []
    for tea, frame in product(teas, frames):
        before, after = frame.split("{}")
        states = ["O"] * len(before) + ["B-TEA", "I-TEA", "I-TEA"] + ["O"] * len(after)
        lines += [*map(" ".join, zip(frame.format(tea), states, strict=True)), ""]
    path.write_text("\n".join(lines), "utf-8")
    segmenter = hancut.Segmenter(hancut.train_entities(path))
    segmenter.adapt(frame.format("鸭屎香") for frame in frames)
    assert segmenter.user_words() == {"鸭屎香": "TEA"}
    assert [found.label for found in segmenter.entities("他说鸭屎香涨价了")] == ["TEA"]
