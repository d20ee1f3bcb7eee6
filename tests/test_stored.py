"""What users stored with earlier releases still opens, and gives the same results."""

import json
import pickle
from pathlib import Path

import pytest

import hancut
from hancut import HancutError, Model, Segmenter

DATA = Path(__file__).parent / "data"


def stored_model(version, name):
    """A model, and what it gave when it was saved."""
    folder = DATA / f"format-{version}"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    return Model.load(folder / f"{name}.hancut"), expected[name]


def assert_tags(segmenter, tagged):
    for text, pairs in tagged.items():
        assert segmenter.tag(text) == [tuple(pair) for pair in pairs]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", ["perceptron", "joint"])
def test_each_format_opens_with_identical_output_also_once_saved_again(tmp_path, version, name):
    old, expected = stored_model(version, name)
    old.save(tmp_path / "new.hancut")
    new = Model.load(tmp_path / "new.hancut")
    assert (old.format_version, new.format_version) == (version, 2)
    for model in old, new:
        assert model.card == expected["card"]
        assert sorted(model.vocabulary()) == expected["vocabulary"]
        assert_tags(Segmenter(model), expected["tagged"])


def test_format_2_keeps_its_entities_and_coarse_words():
    model, expected = stored_model(2, "perceptron")
    segmenter = Segmenter(model, coarse=True)
    for text, words in expected["coarse"].items():
        names = [
            list(entity) for entity in segmenter.entities(text) if entity.label in model.labels
        ]
        assert (segmenter.cut(text), names) == (words, expected["names"][text])


@pytest.mark.parametrize("name", ["perceptron", "joint"])
def test_format_1_can_be_fine_tuned(name):
    base, _ = stored_model(1, name)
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
