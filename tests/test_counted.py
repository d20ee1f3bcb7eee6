"""The counted HMM, against tables worked out on paper and against the reference Viterbi."""

from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut
from hancut.hmm.reference import viterbi
from hancut.tables import hmm_tables

han_texts = st.text("我爱北京天安门的研究生命工作中华人民共和国龘", min_size=1, max_size=30)
LEGAL = np.array([[0, 1, 1, 0], [0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [1, 0, 0, 1]], bool)


def ends_of(words):
    return list(accumulate(map(len, words)))


def test_tables_worked_out_on_paper():
    # S BE | BMME S, with 1 added to each legal count. Nothing crosses from E to B.
    model = hancut.train([["我", "北京"], ["高高兴兴", "我"]], "hmm", alpha=1)
    tables = hmm_tables(model)
    close = {"abs": 1e-3}
    assert tables.start == pytest.approx([2 / 4, 0, 0, 2 / 4], **close)
    assert tables.transitions == pytest.approx(
        np.array([[0, 2, 2, 0], [0, 2, 2, 0], [1, 0, 0, 2], [2, 0, 0, 1]]) / [[4], [4], [3], [3]],
        **close,
    )
    # Five characters and five reserved symbols; B, M, E and S each occur twice.
    for character, counts in {"我": [0, 0, 0, 2], "高": [1, 1, 0, 0], "兴": [0, 1, 1, 0]}.items():
        column = tables.emissions[:, tables.characters.index(character)]
        assert column == pytest.approx((np.array(counts) + 1) / 12, **close)


def test_the_inside_of_a_number_or_latin_word_is_not_counted():
    long, short = (
        hancut.train([[n, "和", w]], "hmm") for n, w in [("12345", "hello"), ("15", "ho")]
    )
    assert long.tables["emissions"] == short.tables["emissions"]
    assert long.tables["transitions"] == short.tables["transitions"]


@given(han_texts)
def test_cut_is_the_reference_viterbi(text):
    model = hancut.Model.load("hmm")
    tables = hmm_tables(model)
    moves = np.where(LEGAL, np.asarray(model.tables["transitions"]).reshape(5, 4), -np.inf)
    columns = [tables.characters.index(character) for character in model.fold(text)]
    emissions = np.rint(np.log(tables.emissions[:, columns].T) * model.points_per_nat)
    emissions[-1, :2] = -np.inf
    _, path = viterbi(moves[4], moves[:4], emissions)
    expected = [i + 1 for i, state in enumerate(path) if state >= 2]
    assert ends_of(hancut.Segmenter(model).cut(text)) == expected


@given(han_texts)
def test_joint_decoding_scores_as_well_as_the_reference(joint_model, text):
    tables = {name: np.asarray(table) for name, table in joint_model.tables.items()}
    tags, states = np.divmod(np.arange(4 * len(joint_model.tags)), 4)
    legal = LEGAL[states][:, states] & ((states[:, None] >= 2) | (tags[:, None] == tags))
    scores = tables["joint.transitions"].reshape(len(states), -1).T
    moves, start = (
        np.where(legal, scores[:-1], -np.inf),
        np.where(LEGAL[4, states], scores[-1], -np.inf),
    )
    emissions = np.full((len(text), len(states)), -np.inf)
    for row, symbol in zip(emissions, joint_model.scorer.alphabet.encode(text), strict=True):
        span = slice(*tables["joint.bounds"][symbol : symbol + 2])
        row[tables["joint.candidates"][span]] = tables["joint.emissions"][span]
    emissions[-1, states < 2] = -np.inf

    path = [
        4 * joint_model.tags.index(tag) + state
        for word, tag in hancut.Segmenter(joint_model).tag(text)
        for state in ([3] if len(word) == 1 else [0, *[1] * (len(word) - 2), 2])
    ]
    found = (
        start[path[0]] + moves[path[:-1], path[1:]].sum() + emissions[range(len(text)), path].sum()
    )
    assert found == viterbi(start, moves, emissions)[0]


def test_a_joint_model_cuts_and_tags(joint_model):
    segmenter = hancut.Segmenter(joint_model)
    expected = [("我", "r"), ("爱", "v"), ("北京", "ns"), ("天安门", "ns")]
    assert segmenter.tag("我爱北京天安门") == expected
    assert segmenter.tag_words(["我", "爱", "北京", "天安门"]) == expected
    assert segmenter.tag_words([]) == segmenter.tag("") == []


def test_a_model_without_tags_says_how_to_get_them(tagged_corpus):
    with pytest.raises(hancut.HancutError, match="--pos"):
        hancut.Segmenter(hancut.train(tagged_corpus, "hmm")).tag("我")


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        (["我 爱"], {"pos": True}, "tag on every word"),
        (["我[[爱]]"], {}, "perceptron"),
        (["我 爱"], {"alpha": 0}, "alpha"),
        (["我 爱"], {"base": "hmm"}, "takes no"),
    ],
)
def test_what_cannot_be_counted_is_refused(corpus, options, message):
    with pytest.raises(hancut.HancutError, match=message):
        hancut.train(corpus, "hmm", **options)
