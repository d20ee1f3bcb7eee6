import json
from itertools import product
from types import SimpleNamespace

import pytest

from hancut.errors import HancutError
from hancut.evaluation import (
    Difference,
    Score,
    crossings,
    differences,
    evaluate,
    evaluate_entities,
    evaluate_entity_output,
    evaluate_output,
    word_spans,
)
from hancut.sentence import Sentence

GOLD = ["我/r 爱/v 北京/ns 天安门/ns"]
OUTPUT = ["我/r 爱/n 北京/ns 天安/ns 门/n"]


class Fixed:
    """A segmenter that always gives the same answer."""

    def __init__(self, answer, tags=(), known=()):
        self.pairs = [tuple(token.split("/")) for token in answer.split(" ")]
        self.model = SimpleNamespace(tags=tags, vocabulary=lambda: frozenset(known), fold=str.lower)

    def cut(self, text):
        return [word for word, _ in self.pairs]

    def tag(self, text):
        return self.pairs


def test_scores_worked_out_on_paper():
    result = evaluate(Fixed(OUTPUT[0], tags=("n",), known=["我", "爱"]), GOLD)
    assert (result.precision, result.recall, result.f1) == (3 / 5, 3 / 4, 2 / 3)
    assert (result.oov_rate, result.oov_recall, result.iv_recall) == (1 / 2, 1 / 2, 1)
    # Gold SSBEBME against SSBEBES.
    assert result.state_accuracy == 5 / 7
    assert result.confusion["M"] == {"B": 0, "M": 0, "E": 1, "S": 0}
    assert result.states["S"] == Score(correct=2, gold=2, predicted=3)
    assert result.tagging == Score(correct=2, gold=4, predicted=5)
    assert result.tag_accuracy == 2 / 3
    assert json.loads(json.dumps(result.to_dict()))["tagging"]["recall"] == 1 / 2


def test_a_word_is_right_only_in_its_own_place():
    assert evaluate_output(["人 人人"], ["人人 人"]).f1 == 0


def test_measures_that_cannot_be_taken_are_none():
    result = evaluate(Fixed(OUTPUT[0]), GOLD)
    assert (result.tagging, result.tag_accuracy, result.oov_rate) == (None, None, None)


def test_the_model_folds_words_and_a_given_vocabulary_replaces_it(tmp_path):
    segmenter = Fixed("OK/x 吧/y", known=["ok", "吧"])
    assert evaluate(segmenter, ["OK 吧"]).oov_rate == 0
    assert evaluate(segmenter, ["OK 吧"], vocabulary={"吧"}).oov_rate == 1 / 2
    (tmp_path / "known").write_text("吧 3\n", encoding="utf-8")
    assert evaluate(segmenter, ["OK 吧"], vocabulary=tmp_path / "known").oov_rate == 1 / 2


def test_whitespace_is_not_scored():
    assert evaluate_output([["New", " ", "York"]], [["New York"]]).f1 == 1


def test_only_marked_words_are_scored():
    result = evaluate_output(["我们 去 青禾 小馆 见 周可"], ["我们去[[青禾小馆]]见[[周可]]"])
    assert (result.correct, result.gold, result.predicted) == (1, 2, 3)
    assert result.state_accuracy == 4 / 6


@pytest.mark.parametrize(
    ("output", "message"),
    [
        (["我 爱 你", "他 来 啦"], "sentence 2: the gold has '他来了' and the output has '他来啦'"),
        (["我 爱 你"], "sentence 2: .* the output has nothing"),
    ],
)
def test_texts_that_do_not_line_up(output, message):
    with pytest.raises(HancutError, match=message):
        evaluate_output(output, ["我 爱 你", "他 来 了"])


def test_an_empty_gold_corpus_is_an_error():
    with pytest.raises(HancutError, match="no words"):
        evaluate(Fixed("我/r"), [])


def test_differences_are_the_stretches_without_a_shared_boundary():
    gold = Sentence(["研究", "生命", "的", "起源", "等等"], unmarked=frozenset({4}))
    predicted = Sentence(["研究生", "命", "的", "起", "源", "等", "等"])
    assert list(differences(gold, predicted)) == [
        Difference(0, 4, ["研究", "生命"], ["研究生", "命"]),
        Difference(5, 7, ["起源"], ["起", "源"]),
    ]


@pytest.mark.parametrize(
    ("gold", "output", "count"),
    [
        ("宝钗 笑道", "宝钗笑 道", 1),
        ("宝钗 笑道", "宝 钗笑 道", 1),  # one word, though it crosses two
        ("宝钗 笑道", "宝 钗 笑 道", 0),
        ("宝钗 笑道", "宝钗笑道", 0),
        ("他 说的 确实 在理", "他说 的确 实在 理", 3),
        ("见[[宝钗]]笑道", "见 宝钗笑 道", 0),  # 笑道 is not known to be a word
        ("见[[宝钗]]笑道", "见宝 钗 笑道", 1),
    ],
)
def test_crossing_words(gold, output, count):
    result = evaluate_output([output.split()], [gold])
    assert (result.crossing_words, result.crossing) == (count, 1000 * count / result.gold)


def test_crossings_follow_their_definition_for_every_pair_of_cuttings():
    cuttings = [
        Sentence("".join(map(str.__add__, "abcdef", [*marks, ""])).split())
        for marks in product(["", " "], repeat=5)
    ]
    for gold, predicted in product(cuttings, repeat=2):
        assert list(crossings(gold, predicted)) == [
            ((a, b), (c, d))
            for (a, b), (c, d) in product(word_spans(predicted.words), word_spans(gold.words))
            if a < c < b < d or c < a < d < b
        ]


NAMED = [
    ("周可今天在北京大学见李四", [(0, 2, "PER"), (5, 9, "ORG"), (10, 12, "PER")]),
    ("上海", []),
]


def finder(*spans):
    found = [SimpleNamespace(start=start, end=end, label=label) for start, end, label in spans]
    return SimpleNamespace(entities=lambda text: [e for e in found if e.end <= len(text)])


def test_entity_scores_worked_out_on_paper():
    found = finder((0, 2, "PER"), (2, 4, "TIME"), (5, 7, "ORG"), (10, 12, "ORG"))
    result = evaluate_entities(found, NAMED)
    assert result.labels == {"PER": Score(1, 2, 2), "ORG": Score(0, 1, 2)}
    assert (result.precision, result.recall, result.f1) == (1 / 4, 1 / 3, 2 / 7)
    assert (result.sentences, result.unscored) == (2, {"TIME": 1})
    assert json.loads(json.dumps(result.to_dict()))["labels"]["PER"]["f1"] == 1 / 2


def test_entities_need_a_gold_with_some_and_an_output_with_its_texts():
    assert evaluate_entity_output(NAMED, NAMED).f1 == 1
    with pytest.raises(HancutError, match="no entities"):
        evaluate_entities(finder(), NAMED[1:])
    with pytest.raises(HancutError, match="sentence 2: the gold has '上海'"):
        evaluate_entity_output(NAMED[:1], NAMED)
    with pytest.raises(TypeError, match="expected a Segmenter"):
        evaluate_entities("default", NAMED)
