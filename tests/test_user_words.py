import pickle

import pytest

import hancut
from hancut import HancutError, Segmenter


def test_words_belong_to_one_segmenter():
    text = "我们去松果 书屋(东门店)看看"
    taught, plain = Segmenter(), Segmenter()
    taught.add_word("松果 书屋(东门店)")
    assert "松果 书屋(东门店)" in taught.cut(text)
    assert taught.model is plain.model
    assert "松果 书屋(东门店)" not in plain.cut(text)
    taught.remove_word("松果 书屋(东门店)")
    assert taught.cut(text) == plain.cut(text)


def test_only_force_breaks_clearly_better_neighbours():
    segmenter = Segmenter(user_words=["们的"])
    assert segmenter.cut("我们的朋友") == ["我们", "的", "朋友"]
    segmenter.add_word("们的", force=True)
    assert segmenter.cut("我们的朋友") == ["我", "们的", "朋友"]


def test_force_parts_letters_from_digits_but_never_letters_from_letters():
    segmenter = Segmenter(user_words=["Pixel"])
    assert segmenter.cut("Pixel9") == ["Pixel9"]
    segmenter.add_word("Pixel", force=True)
    assert segmenter.cut("Pixel9") == ["Pixel", "9"]
    assert segmenter.cut("Pixelated") == ["Pixelated"]


@pytest.mark.parametrize("force", [False, True])
def test_a_longer_word_beats_its_parts(any_model, force):
    segmenter = Segmenter(any_model)
    for word in ["云杉", "数据", "云杉数据"]:
        segmenter.add_word(word, force=force)
    assert segmenter.cut("云杉数据") == ["云杉数据"]


def test_a_forced_word_beats_a_longer_preferred_one():
    segmenter = Segmenter(user_words=["云杉数据中心"])
    segmenter.add_word("杉数", force=True)
    assert "杉数" in segmenter.cut("云杉数据中心")


def test_split_word(small_model):
    segmenter = Segmenter(small_model)
    segmenter.split_word("图书", "馆")
    assert segmenter.cut("他们在图书馆看书")[2] == "图书"
    segmenter.split_word("电脑")
    assert "电脑" not in segmenter.cut("那台电脑旧了")
    segmenter.remove_word("电脑")
    assert "电脑" in segmenter.cut("那台电脑旧了")


def test_tags_are_respected_and_survive_pickling(joint_model):
    segmenter = Segmenter(joint_model, {"北京": "CITY", "天安门": None})
    segmenter = pickle.loads(pickle.dumps(segmenter))
    assert segmenter.user_words() == {"北京": "CITY", "天安门": None}
    assert segmenter.tag("我爱北京天安门")[2:] == [("北京", "CITY"), ("天安门", "ns")]


def test_every_way_to_give_words(tmp_path, small_model):
    path = tmp_path / "words.txt"
    path.write_text("云杉数据 10 nz\r\nSilver Harbor\r\n电脑 split\r\n", "gbk", newline="")
    expected = {"云杉数据": "nz", "Silver Harbor": None}
    for given in (path, str(path), [path], expected, [("云杉数据", "nz"), "Silver Harbor"]):
        assert Segmenter(small_model, given).user_words() == expected
    assert "电脑" not in Segmenter(small_model, path).cut("那台电脑旧了")


def test_words_of_every_length_share_an_opening():
    text = "".join(chr(0x5000 + n) + "·" for n in range(30))
    for length in range(1, len(text)):
        segmenter = Segmenter(user_words=[text[:3] + "甲", text[:3] + "乙" * 40])
        segmenter.add_word(text[:length], force=True)
        assert segmenter.cut(text)[0] == text[:length]


def test_many_words():
    words = [f"{chr(0x4E00 + n % 300)}·{chr(0x5000 + n // 300)}" for n in range(60_000)]
    assert Segmenter(user_words=words).cut("，".join(words))[::2] == words


@pytest.mark.parametrize("word", ["", "长" * 1001])
def test_a_word_of_the_wrong_size_is_refused(word):
    with pytest.raises(HancutError, match="1 to 1000 characters"):
        Segmenter().add_word(word)


def test_a_frequency_in_place_of_a_tag_is_explained():
    with pytest.raises(TypeError, match="needs no frequency"):
        hancut.Segmenter().add_word("云杉", 100)


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("云杉数据", "雲杉數據"),
        ("雲杉數據", "云杉数据"),
        ("Plan B", "PLAN b"),
        ("畅享(5G)", "暢享（５ｇ）"),
    ],
)
def test_a_word_matches_in_either_script_width_and_case(any_model, word, written):
    segmenter = Segmenter(any_model, {word: "own"})
    assert written in segmenter.cut(f"试试{written}吧")
    assert not any_model.tags or (written, "own") in segmenter.tag(f"试试{written}吧")
    assert segmenter.user_words() == {word: "own"}
    segmenter.remove_word(written)
    assert segmenter.user_words() == {}


def test_the_latest_spelling_of_a_word_holds():
    assert Segmenter(user_words={"APP": "a", "App": "b"}).user_words() == {"App": "b"}


@pytest.mark.parametrize("coarse", [False, True])
@pytest.mark.parametrize("word", ["松间月下", "轻盈无痕", "智享未来", "一叶知春", "風起雲舒"])
def test_an_untagged_term_is_not_taken_for_an_idiom(word, coarse):
    tags = dict(Segmenter(user_words=[word], coarse=coarse).tag(f"他们推出了{word}。"))
    assert tags[word].startswith(("n", "vn"))


def test_a_known_idiom_stays_one():
    assert (
        Segmenter(user_words=["一帆风顺"]).tag("祝你一帆风顺")[-1] == hancut.tag("祝你一帆风顺")[-1]
    )


@pytest.mark.parametrize("word", ["青禾小馆\n", "青禾\r\n小馆", "\u2028"])
def test_a_word_with_a_line_break_is_refused(word):
    with pytest.raises(HancutError, match="line break"):
        Segmenter().add_word(word)


def test_words_of_four_characters_whose_keys_collide_stay_apart():
    base, word = 0x110003, "甲乙丙丁"
    key = sum(ord(character) * base**place for place, character in enumerate(reversed(word)))
    twin = "".join(chr((key + 2**62) // base**place % base) for place in (3, 2, 1, 0))
    segmenter = hancut.Segmenter()
    segmenter.add_word(word, "n")
    segmenter.add_word(twin, "v")
    assert segmenter.user_words() == {word: "n", twin: "v"}
