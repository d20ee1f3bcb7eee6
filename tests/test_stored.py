"""What users stored with earlier releases still opens, and gives the same results."""

import json
import pickle
from pathlib import Path

import pytest

import hancut
from hancut import HancutError, Model, Segmenter

DATA = Path(__file__).parent / "data"
FORMAT_1 = json.loads((DATA / "format-1" / "expected.json").read_text("utf-8"))


def assert_tags(segmenter, tagged):
    for text, pairs in tagged.items():
        assert segmenter.tag(text) == [tuple(pair) for pair in pairs]


@pytest.mark.parametrize("name", ["perceptron", "joint"])
def test_format_1_opens_with_identical_output_also_once_saved_again(tmp_path, name):
    old = Model.load(DATA / "format-1" / f"{name}.hancut")
    old.save(tmp_path / "new.hancut")
    new = Model.load(tmp_path / "new.hancut")
    assert (old.format_version, new.format_version) == (1, 2)
    for model in old, new:
        assert model.card == FORMAT_1[name]["card"]
        assert sorted(model.vocabulary()) == FORMAT_1[name]["vocabulary"]
        assert_tags(Segmenter(model), FORMAT_1[name]["tagged"])


@pytest.mark.parametrize("name", ["perceptron", "joint"])
def test_format_1_can_be_fine_tuned(name):
    base = Model.load(DATA / "format-1" / f"{name}.hancut")
    tuned = Segmenter(hancut.train(["新/a 云杉里/shop 好/a"], base=base, pos=True))
    assert tuned.tag("新云杉里好") == [("新", "a"), ("云杉里", "shop"), ("好", "a")]
    assert tuned.tag("北京天安门") == Segmenter(base).tag("北京天安门")


def test_format_1_says_what_it_lacks():
    path = DATA / "format-1" / "perceptron.hancut"
    with pytest.raises(HancutError, match="no coarse words"):
        Segmenter(path, coarse=True)
    with pytest.raises(HancutError, match="no entities"):
        Segmenter(path).entities("北京")


def test_a_damaged_format_1_file_is_refused():
    data = (DATA / "format-1" / "perceptron.hancut").read_bytes()
    with pytest.raises(hancut.ModelError, match="checksum"):
        Model(data[:-1] + bytes([data[-1] ^ 1]))


def test_segmenters_pickled_by_the_first_release():
    stored = pickle.loads((DATA / "release-0.1.0" / "segmenters.pickle").read_bytes())
    assert stored["bundled"].model is Model.load()
    for segmenter in stored["bundled"], stored["own"], pickle.loads(pickle.dumps(stored["own"])):
        assert segmenter.user_words() == stored["expected"]["user_words"]
        assert segmenter.cut("我們的图书馆") == ["我", "們的", "图书", "馆"]
    assert_tags(stored["own"], stored["expected"]["tagged"])
