import pytest

import hancut
from hancut import HancutError, Model, Segmenter, evaluate_entities, train_entities
from hancut.sentence import Named

FRAMES = ["医生给他开了{}。", "每天服用{}两次。", "{}不能空腹吃。", "她对{}过敏。", "建议停用{}。"]
DRUGS = "阿莫西林 布洛芬 二甲双胍 青霉素 感冒灵颗粒 阿司匹林 头孢克肟 维生素C 奥美拉唑 红霉素"
NEWS = "王小明从德国回到北京大学，他说今年的经济形势比较复杂，大家都很关心粮食和能源。"


def named(text, **labels):
    spans = [(text.index(name), text.index(name) + len(name), k) for k, name in labels.items()]
    return Named(text, sorted(spans))


CORPUS = [named(f.format(d), DRUG=d) for f, d in zip(FRAMES * 2, DRUGS.split(), strict=True)]


def learnt(model, text):
    return [(e.text, e.label) for e in Segmenter(model).entities(text) if e.label in model.labels]


@pytest.fixture(scope="module")
def afresh():
    return train_entities(CORPUS, dev=CORPUS)


@pytest.fixture(scope="module")
def continued():
    return train_entities(CORPUS, base="default")


def test_a_small_corpus_is_learnt_and_its_names_are_found_elsewhere(afresh, continued):
    for model in afresh, continued:
        assert evaluate_entities(Segmenter(model), CORPUS).f1 == 1
        assert learnt(model, "医生给他开了阿司匹林。") == [("阿司匹林", "DRUG")]
    assert afresh.card["scores"] == {"development entity F1": 1}


def test_afresh_has_only_its_own_labels_and_keeps_words_tags_and_rules(afresh):
    assert afresh.labels == ("DRUG",)
    assert learnt(afresh, NEWS) == []
    assert Segmenter(afresh).tag("我爱北京") == hancut.tag("我爱北京")
    assert Segmenter(afresh).entities("重3公斤")[0].label == "QUANTITY"


def test_continuing_forgets_no_label_that_the_corpus_lacks(continued):
    assert continued.labels == (*Model.load().labels, "DRUG")
    assert learnt(continued, NEWS) == learnt(Model.load(), NEWS) != []
    assert Segmenter(continued, coarse=True).tag(NEWS) == Segmenter(coarse=True).tag(NEWS)


def test_a_user_word_may_have_an_own_label_as_its_tag(continued):
    segmenter = Segmenter(continued, {"快乐水": "DRUG"})
    assert [(e.text, e.label) for e in segmenter.entities("来点快乐水")] == [("快乐水", "DRUG")]


def test_the_model_survives_saving_and_the_seed_decides_it(tmp_path, continued):
    train_entities(CORPUS, base="default").save(tmp_path / "drugs.hancut")
    assert Model.load(tmp_path / "drugs.hancut").tables == continued.tables


def test_a_kept_label_is_corrected_and_a_renamed_one_keeps_its_tag():
    corpus = [named("我在松间月下吃饭。", ORG="松间月下"), named("王小明来了。", NAME="王小明")]
    model = train_entities(corpus, base="default")
    assert evaluate_entities(Segmenter(model), corpus).f1 == 1
    assert Segmenter(model).tag("王小明来了。")[0] == ("王小明", "nr")


def test_an_entity_that_ends_inside_a_word_teaches_the_cut(any_model):
    corpus = [named("他 在 图书馆看书。", THING="图书"), named("去上海的路", THING="海的")]
    model = train_entities(corpus, base=any_model)
    assert evaluate_entities(Segmenter(model), corpus).f1 == 1


def test_documents_of_many_lines_or_one_long_line(small_model):
    for separator in "\r\n", "":
        text, spans = "", []
        for line, [(start, end, label)] in CORPUS * 20:
            spans.append((len(text) + start, len(text) + end, label))
            text += line + separator
        model = train_entities([Named(text, spans)], base=small_model)
        assert evaluate_entities(Segmenter(model), [Named(text, spans)]).f1 == 1


def test_the_limit_on_labels():
    corpus = [
        Named(f"{chr(97 + n % 26)}{chr(97 + n // 26)}。", [(0, 2, f"L{n}")]) for n in range(63)
    ]
    model = train_entities(corpus[:62], base="hmm")
    assert evaluate_entities(Segmenter(model), corpus[:62]).f1 == 1
    with pytest.raises(HancutError, match="at most 62 entity labels, not 63"):
        train_entities(corpus)


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [([Named("没有", [])], {}, "no entities"), (CORPUS, {"epochs": 0}, "at least 1")],
)
def test_bad_requests_are_refused(corpus, options, message):
    with pytest.raises(HancutError, match=message):
        train_entities(corpus, **options)
