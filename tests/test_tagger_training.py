import pytest

import hancut
from hancut import HancutError, Segmenter, Sentence
from hancut.training.tagger import add_tagger
from hancut.wordlist import WordList


def sentence(line):
    """A word that ends in a bare slash has no tag."""
    words, tags = zip(*(token.rsplit("/", 1) for token in line.split()), strict=True)
    return Sentence(list(words), list(tags))


def trained(lines, base=None, **options):
    sentences = [sentence(line) if isinstance(line, str) else line for line in lines]
    return add_tagger(hancut.train(sentences, base=base), sentences, base=base, **options)


def tags(model, words):
    pairs = Segmenter(model).tag_words(words.split("|" if "|" in words else None))
    return " ".join(tag for _, tag in pairs)


LINES = [
    *(f"{who}/r 会/v {what}/v 。/w" for who in "我你他她" for what in ("游泳", "唱歌", "开车")),
    *(f"{who}/r 开/v 了/u 会/n 。/w" for who in "我你他她"),
    *(f"{who}/r 的/u 会/n 很/d 长/a 。/w" for who in "我你他她"),
    *(f"他/r 喜欢/v {name}市/ns 。/w" for name in ("上海", "天津", "南京", "西安", "成都", "大连")),
    *(f"他/r 喜欢/v 王{name}/nr 。/w" for name in ("小明", "大力", "建国", "秀英", "文静", "志强")),
]


@pytest.fixture(scope="module")
def model():
    return trained(LINES)


def test_a_small_corpus_comes_out_right(small_model, tagged_corpus):
    segmenter = Segmenter(add_tagger(small_model, tagged_corpus))
    for words, expected, _ in tagged_corpus:
        assert [tag for _, tag in segmenter.tag_words(words)] == expected


def test_context_decides(model):
    assert tags(model, "她 会 唱歌 。") == "r v v w"
    assert tags(model, "她 的 会 很 长 。") == "r u n d a w"


def test_spelling_decides_for_unknown_words(model):
    assert tags(model, "他 喜欢 杭州市 。") == "r v ns w"
    assert tags(model, "他 喜欢 王晓东 。") == "r v nr w"


def test_cutting_is_unchanged(small_model, tagged_corpus):
    tables = add_tagger(small_model, tagged_corpus).tables
    assert all(tables[name] == table for name, table in small_model.tables.items())


def test_the_seed_fixes_the_result(model):
    assert trained(LINES).tables == model.tables
    assert trained(LINES, seed=1).tables != model.tables


def test_progress_counts_up_to_its_total():
    calls = []
    trained(LINES, progress=lambda stage, done, total: calls.append((done, total)))
    assert calls == [(done + 1, len(calls)) for done in range(len(calls))] != []


def test_whitespace_and_unseen_signs_take_the_tag_of_punctuation(model):
    assert tags(model, " |😀|⌘|\n") == "w w w w"
    assert tags(trained([*LINES, "葡/x"]), " |😀|。") == "x x w"
    assert tags(trained(["我/r 来/v"]), "我| |来") == "r x v"


def test_latin_words_are_told_apart_whatever_their_case_or_width():
    model = trained(["做/v CT/test", "做/v DNA/matter"] * 4)
    assert tags(model, "做 ｃｔ 做 dna") == "v test v matter"


def test_unknown_latin_words_and_numbers_take_their_usual_tags():
    model = trained([*LINES, "用/v Java/eng 和/c Go/eng 写/v 30/m 行/q"])
    assert tags(model, "Rust 的 2.5") == "eng u m"


def test_words_without_tags_teach_nothing():
    partial = Sentence(["他", "来了很久"], ["r", "stray"], frozenset({1}))
    model = trained([*LINES, "她/ 会/ 唱歌/", partial, Sentence(["没有", "标注"])])
    assert set(model.tags) == {"r", "v", "w", "u", "n", "d", "a", "ns", "nr"}
    assert tags(model, "她 会 唱歌 。") == "r v v w"


def test_a_corpus_without_tags_is_refused(small_model):
    with pytest.raises(HancutError, match="no tags"):
        add_tagger(small_model, [Sentence(["没有", "标注"])])


def test_the_limit_on_tags():
    lines = [f"{chr(0x4E00 + number)}/t{number} 。/t0" for number in range(1001)]
    assert tags(trained(lines[:1000] * 3), f"{chr(0x4E00 + 999)} 。") == "t999 t0"
    with pytest.raises(HancutError, match="at most 1,000 tags"):
        trained(lines)


def test_a_lexicon_in_another_tag_set_helps_with_unseen_words():
    words = [chr(0x4E00 + number) for number in range(60)]
    lexicon = WordList(words, [None] * 60, ["ODD", "EVEN"] * 30)
    sentences = [Sentence([word], ["ab"[number % 2]]) for number, word in enumerate(words[:50])]
    model = add_tagger(hancut.train(sentences, lexicon=lexicon), sentences, lexicons=[lexicon])
    assert "".join(tags(model, word) for word in words[50:]) == "ab" * 5


def test_continuing_learns_new_tags_and_keeps_those_of_other_words(model):
    tuned = trained(["他/r 喜欢/v 可乐/brand 。/w", "他/r 喜欢/v 游泳/vn 。/w"], base=model)
    assert tuned.tags == (*model.tags, "brand", "vn")
    assert tags(tuned, "他 喜欢 可乐 。") == "r v brand w"
    assert tags(tuned, "他 喜欢 游泳 。") == "r v vn w"
    for words, expected, _ in (sentence(line) for line in LINES if "游泳" not in line):
        assert tags(tuned, " ".join(words)) == " ".join(expected)


def test_continuing_on_a_far_larger_corpus_forgets_nothing(model):
    tuned = trained(["天/n 黑/a 了/u 。/w"] * 5000, base=model)
    assert tags(tuned, "她 会 唱歌 。 她 的 会 很 长 。") == "r v v w r u n d a w"


def test_another_tag_set_replaces_that_of_the_base(model):
    tuned = trained(["他/PN 很/AD 喜欢/VV 歌/NN 。/PU"] * 30, base=model)
    assert set(tuned.tags) == {"PN", "AD", "VV", "NN", "PU"}
    assert tags(tuned, "他 很 喜欢 歌 。") == "PN AD VV NN PU"


def test_many_names_with_a_new_tag_only_add_it(model):
    tuned = trained([f"{chr(0x4E00 + number)}记/SHOP" for number in range(200)], base=model)
    assert tuned.tags == (*model.tags, "SHOP")
    assert tags(tuned, "她 会 唱歌 。") == "r v v w"


def test_the_tables_stay_valid_when_the_alphabet_grows(model):
    grown = hancut.train([Sentence(["鲸鱼", "睡觉"])], base=model)
    copied = {name: table for name, table in model.tables.items() if name.startswith("tagger.")}
    card = grown.card | {"tags": list(model.tags)}
    grown = hancut.Model(hancut.model.container.pack(card, {**grown.tables, **copied}))
    assert tags(grown, "她 的 会 很 长 。") == "r u n d a w"


def test_a_tagger_that_needs_no_word_of_its_corpus():
    model = trained(["Go/eng"])
    assert len(model.tables["tagger.identities"]) == 0
    assert tags(trained(["Go/eng 好/a"], base=model), "Rust 好") == "eng a"
