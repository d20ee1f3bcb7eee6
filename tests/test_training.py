import random

import pytest

import hancut
from hancut import HancutError, Segmenter
from hancut.wordlist import WordList

FIXES = ["他们 在 图书 馆 看书 。", "新 开 的 云杉里 生意 很好 。"]


def invented_language(seed, sentences):
    """Words made of shared characters, so that only context or a lexicon can part them."""
    rng = random.Random(0)
    characters = [chr(0x4E00 + 7 * n) for n in range(150)]
    words = sorted(
        {"".join(rng.choices(characters, k=rng.choice([2, 2, 3, 4]))) for _ in range(3000)}
    )
    rng.seed(seed)
    return words, [rng.choices(words, k=10) for _ in range(sentences)]


def test_it_learns_its_corpus(small_model, tagged_corpus):
    assert hancut.evaluate(Segmenter(small_model), tagged_corpus).f1 == 1


def test_a_seed_decides_the_whole_model():
    _, corpus = invented_language(1, 50)
    first, again, other = (hancut.train(corpus, seed=seed) for seed in (1, 1, 2))
    assert first.tables == again.tables
    assert first.tables != other.tables


def test_a_lexicon_finds_words_that_the_corpus_lacks():
    words, corpus = invented_language(1, 150)
    _, unseen = invented_language(2, 100)
    lexicon = WordList(words, [None] * len(words), [None] * len(words))
    alone, helped = hancut.train(corpus), hancut.train(corpus, lexicon=lexicon)
    assert hancut.evaluate(Segmenter(alone), unseen).f1 < 0.8
    assert hancut.evaluate(Segmenter(helped), unseen).f1 > 0.97
    assert helped.card["scores"]["development F1"] > 0.97
    assert helped.vocabulary() == set(words)


def test_the_vocabulary_holds_words_of_every_length():
    words = ["我", "北京", "一二三四五六七八九十", "Python", "１２年"]
    for method in ("perceptron", "hmm"):
        model = hancut.train([words], method)
        assert model.vocabulary() == {"我", "北京", "一二三四五六七八九十", "AAAAAA", "00年"}


def test_folded_characters_share_their_scores():
    model = hancut.train(["我 爱 中国 文化"] * 3, folds={"國": "国", "愛": "爱"})
    assert Segmenter(model).cut("我愛中國文化") == ["我", "愛", "中國", "文化"]


def test_progress_is_reported():
    steps = []
    hancut.train(FIXES, epochs=2, progress=lambda *step: steps.append(step))
    assert steps == [("Training", 1, 2), ("Training", 2, 2)]


def test_fine_tuning_learns_corrections_and_keeps_the_rest(any_model):
    tuned = hancut.train(FIXES, base=any_model)
    assert [" ".join(Segmenter(tuned).cut(fix.replace(" ", ""))) for fix in FIXES] == FIXES
    other = "我们明天去上海开会。"
    assert Segmenter(tuned).cut(other) == Segmenter(any_model).cut(other)
    assert bool(tuned.tags) == bool(any_model.tags)
    assert tuned.vocabulary() > any_model.vocabulary()
    assert tuned.card.get("licence") == any_model.card.get("licence")
    if tuned.tags:
        assert ("上海", "ns") in Segmenter(tuned).tag(other)


def test_fine_tuning_on_marked_words_alone():
    tuned = hancut.train(["我们明天去[[松间月下/SHOP]]吃饭。"], base="default", pos=True)
    pairs = Segmenter(tuned).tag("我们明天去松间月下吃饭。")
    assert pairs[:4] == [("我们", "r"), ("明天", "t"), ("去", "v"), ("松间月下", "SHOP")]


CORRECTIONS = [
    "他/r 刚/d 从/p 白云/ns 回来/v 。/x",
    "高峰/nr 说/v 北京/ns 上海/ns 都/d 好/a 。/x",
    "他/r 考上/v 了/ul 北京/ns 大学/n 。/x",
    "今天/t 黄山/nr 来/v 了/ul 。/x",
    "我们去[[松间月下/nt]]吃饭。",
    "我喜欢[[长城/brand]]汽车。",
    "[[张三/n]]是个例子。",
]


def test_corrected_tags_come_right_with_their_entities_and_other_names_stay():
    tuned = Segmenter(hancut.train(CORRECTIONS, base="default", pos=True))
    for words, tags, _ in hancut.read_corpus(CORRECTIONS):
        given = {(word, tag) for word, tag in zip(words, tags, strict=True) if tag}
        assert given <= set(tuned.tag("".join(words)))
    assert [e.text for e in tuned.entities("高峰说北京上海都好。")] == ["高峰", "北京", "上海"]
    other = "王小明从德国回到中国人民银行。"
    assert tuned.entities(other) == hancut.entities(other)


def test_another_tag_set_replaces_the_tags_and_leaves_the_entities():
    tuned = hancut.train(["他/PN 很/AD 喜欢/VV 北京/NR 。/PU"] * 30, base="default", pos=True)
    assert Segmenter(tuned).tag("他很喜欢北京。")[3] == ("北京", "NR")
    assert Segmenter(tuned).entities("他很喜欢北京。") == hancut.entities("他很喜欢北京。")


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ([], {}, "no sentences"),
        (FIXES, {"method": "crf"}, "perceptron, hmm"),
        (FIXES, {"epochs": 0}, "at least 1"),
        (FIXES, {"pos": True}, "no tags"),
    ],
)
def test_bad_requests_are_refused(corpus, options, message):
    with pytest.raises(HancutError, match=message):
        hancut.train(corpus, **options)


def test_a_whole_corpus_on_one_line_is_learned(tagged_corpus):
    words = [word for sentence in tagged_corpus for word in sentence.words]
    model = hancut.train([words * 1000], epochs=2)
    assert hancut.evaluate(hancut.Segmenter(model), tagged_corpus).f1 > 0.95


def test_a_joint_hmm_leaves_out_the_odd_untagged_sentence(tagged_corpus, joint_model):
    with pytest.warns(UserWarning, match="without a tag"):
        model = hancut.train([*tagged_corpus, hancut.Sentence(["北京"])], "hmm", pos=True)
    assert model.tables == joint_model.tables
