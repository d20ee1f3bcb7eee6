import unicodedata

import pytest

import hancut

WHOLE = [
    *["café", "cafe\u0301s", "naïve", "привет", "λέξη", "Ｈｅｌｌｏ", "don't", "snake_case"],
    *["한국어", "ありがとう", "हिन्दी", "iPhone15", "C++", "node.js", "U.S.A"],
    *[
        "3.14159",
        "３．１４",
        "1,234,567.89",
        "99.9%",
        "５０％",
        "v2.10.3",
        "192.168.0.1",
        "12:30",
        "2020-01-02",
        "2020/1/2",
        "3/4",
        "GPT-4",
        "...",
    ],
    *["https://example.com/a_(b)?q=1&r=%20#top", "www.example.org/a/b"],
    *["first.last+tag@mail.example.cn"],
    *["👨‍👩‍👧‍👦", "👍🏽", "🇳🇿", "1️⃣", "🏳️‍🌈", "🏴\U000e0067\U000e0062\U000e007f", "\r\n"],
]


@pytest.mark.parametrize("word", WHOLE)
def test_comes_out_whole(any_model, word):
    assert word in hancut.Segmenter(any_model).cut(f"请看，{word}，好的")


@pytest.mark.parametrize(
    "words",
    [
        ["a", " ", " ", "b", "\t", "c", "\u3000", "\n", "\n"],
        ["🇳🇿", "🇫🇷", "🇩"],
        ["🎉", "🎉", "1️⃣", "2️⃣"],
        ["1", ",", "2", ",", "30"],
        ["2020", ",", "300"],
        ["100", "，", "200"],
        ["1", ".", "Introduction"],
        ["(", "http://a.cn/b", ")", "."],
        ["见", "http://a.cn", "。"],
        ["\0", "\ufeff", "\ud800", "\u200b"],
        ["用", "Fortran", "写"],
        ["Hewlett", "-", "Packard", "/", "HP"],
        ["1998", "-", "2000"],
    ],
    ids=ascii,
)
def test_cuts(any_model, words):
    assert hancut.Segmenter(any_model).cut("".join(words)) == words


def test_a_rare_han_character_keeps_its_variation_selector(any_model):
    assert any(
        "𠮷\U000e0100" in word for word in hancut.Segmenter(any_model).cut("姓𠮷\U000e0100的")
    )


def test_decomposed_accents_are_cut_like_composed_ones():
    text = "Dörä-Teçfîfî和Zoé恤"
    words = hancut.cut(unicodedata.normalize("NFD", text))
    assert [unicodedata.normalize("NFC", word) for word in words] == hancut.cut(text)


@pytest.mark.parametrize("pause", ["……", "⋯⋯", "——", "──"])
def test_ellipses_and_dashes_in_any_spelling(pause):
    assert hancut.cut(f"我想{pause}算了")[2] == pause


def test_folding_changes_scores_but_not_text():
    simplified = hancut.cut("我们的学校有2024台电脑,对吗?")
    traditional = hancut.cut("我們的學校有２０２４臺電腦，對嗎？")
    assert list(map(len, traditional)) == list(map(len, simplified))
    assert "學校" in traditional
