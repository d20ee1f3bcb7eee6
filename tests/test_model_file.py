import json
import pickle
import random
from contextlib import suppress

import numpy as np
import pytest
import safetensors.numpy

import hancut
from hancut import Model, ModelError
from hancut.model import container
from hancut.tables import hmm_tables

TEXT = "研究生在北京的图书馆用Python写了3本书🎉 𠮷龘"


@pytest.fixture
def saved(tmp_path, small_model):
    small_model.save(tmp_path / "small.hancut")
    return tmp_path / "small.hancut"


def test_saving_and_pickling_keep_a_model_whole(tmp_path, any_model):
    any_model.save(tmp_path / "copy.hancut")
    for copy in (Model.load(tmp_path / "copy.hancut"), pickle.loads(pickle.dumps(any_model))):
        assert copy.card == any_model.card
        assert hancut.Segmenter(copy).cut(TEXT) == hancut.Segmenter(any_model).cut(TEXT)


def test_the_safetensors_library_reads_a_model(saved, small_model):
    tables = safetensors.numpy.load_file(saved)
    assert tables.keys() == small_model.tables.keys()
    assert np.array_equal(tables["weights"], small_model.tables["weights"])


def test_a_model_is_immutable(small_model):
    small_model.card["tags"].append("changed")
    assert "changed" not in small_model.card["tags"]
    with pytest.raises(AttributeError):
        small_model.tags = ()
    with pytest.raises(TypeError):
        small_model.tables["weights"][0] = 1


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a hancut model"),
        (lambda data: pickle.dumps({"a": 1}), "not a hancut model"),
        (lambda data: safetensors.numpy.save({"a": np.zeros(1)}), "not a hancut model"),
        (lambda data: data[:100], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
        (lambda data: data.replace(b"perceptron", b"perceptrom"), "checksum"),
        (lambda data: data.replace(b'"version": "1"', b'"version": "9"'), "upgrade hancut"),
        (lambda data: data.replace(b'"version": "1"', b'"version":"\\n"'), "header is damaged"),
    ],
)
def test_a_bad_file_gets_a_clear_error(saved, damage, message):
    saved.write_bytes(damage(saved.read_bytes()))
    with pytest.raises(ModelError, match=f"small.hancut: .*{message}"):
        Model.load(saved)


def test_a_missing_file_names_the_bundled_models(tmp_path):
    with pytest.raises(FileNotFoundError, match='"default" and "hmm"'):
        Model.load(tmp_path / "defualt")


@pytest.mark.parametrize(
    ("table", "index", "value", "message"),
    [
        ("nodes", -2, 0xFFFFFF00, "outside the weights"),
        ("symbols", 0, 60000, "symbol out of range"),
        ("code_points", 0, 0x110000, "code points"),
        ("shapes", 0, 8, "shape"),
        ("weights", 100, 30000, "overflow"),
        ("transitions", 1, 2**31 - 1, "out of range"),
    ],
)
def test_bad_tables_are_refused_under_a_right_checksum(small_model, table, index, value, message):
    altered = np.array(small_model.tables[table])
    altered[index] = value
    with pytest.raises(ModelError, match=message):
        Model(container.pack(small_model.card, {**small_model.tables, table: altered.data}))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sources": json.loads("[" * 100 + "]" * 100)}, "nested"),
        ({"tags": ["n", "\ud800"]}, "lone surrogate"),
        ({"tags": ["n\nv"]}, "control character"),
    ],
)
def test_a_card_that_could_not_be_shown_is_refused(small_model, fields, message):
    with pytest.raises(ModelError, match=message):
        small_model.with_card(**fields)


def test_a_perceptron_labelled_as_an_hmm_has_no_probabilities(small_model):
    with pytest.raises(ModelError, match="not probabilities"):
        hmm_tables(small_model.with_card(method="hmm", points_per_nat=0.002))


@pytest.mark.parametrize("method", ["perceptron", "hmm"])
def test_randomly_altered_tables_are_refused_or_harmless(tagged_corpus, method):
    model = hancut.train(tagged_corpus, method, pos=True)
    rng = random.Random(0)
    for _ in range(300):
        name = rng.choice(sorted(model.tables))
        table = np.array(model.tables[name])
        if rng.random() < 0.3:
            table = table[: rng.randrange(len(table))]
        else:
            table.view(np.uint8)[rng.randrange(table.nbytes)] = rng.randrange(256)
        with suppress(ModelError):
            altered = Model(container.pack(model.card, {**model.tables, name: table.data}))
            assert "".join(word for word, _ in hancut.Segmenter(altered).tag(TEXT)) == TEXT
            assert isinstance(altered.vocabulary(), frozenset)


@pytest.mark.parametrize("name", ["perceptron", "joint"])
def test_format_1_opens_with_identical_output(request, name):
    folder = request.path.parent / "data" / "format-1"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))[name]
    segmenter = hancut.Segmenter(folder / f"{name}.hancut")
    assert segmenter.model.card == expected["card"]
    assert sorted(segmenter.model.vocabulary()) == expected["vocabulary"]
    for text, pairs in expected["tagged"].items():
        assert segmenter.tag(text) == [tuple(pair) for pair in pairs]
