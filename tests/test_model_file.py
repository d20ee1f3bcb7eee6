import io
import json
import pickle
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import hancut
from hancut import Model, ModelError
from hancut.model import DATA_FOLDER, container
from hancut.model.namer import NamerTables
from hancut.tables import hmm_tables

TEXT = "研究生在北京的图书馆用Python写了3本书🎉 𠮷龘"


@pytest.fixture
def saved(tmp_path, small_model):
    small_model.save(tmp_path / "small.hancut")
    return tmp_path / "small.hancut"


@pytest.fixture(scope="module")
def naming_model(small_model):
    return hancut.train_entities([("我爱北京", [(2, 4, "LOC")])], base=small_model)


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
        (lambda data: data.replace(b'"version": "2"', b'"version": "9"'), "upgrade hancut"),
        (lambda data: data.replace(b'"version": "2"', b'"version":"\\n"'), "header is damaged"),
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
        ("nodes", -1, 0xFF, "outside itself"),
        ("roots", 9, 0xFFFFFFFF, "outside itself"),
        ("symbols", 0, 60000, "symbol out of range"),
        ("code_points", 0, 0x110000, "code points"),
        ("shapes", 0, 16, "shape"),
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
    with pytest.raises(hancut.HancutError, match="only a model trained with the hmm method"):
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


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("hints", lambda table: table | 1 << 20, "hints are out of range"),
        ("hints", lambda table: table[1:], "wrong sizes"),
        ("word_rows", lambda table: table + 10**6, "outside the weights"),
        ("pair_keys", lambda table: table[1:], "wrong sizes"),
        ("word_weights", lambda table: table[1:], "wrong size"),
        ("pair_weights", lambda table: table[:0], "wrong size"),
    ],
)
def test_damaged_entity_tables_are_refused_when_first_used(naming_model, name, change, message):
    tables = NamerTables.read(naming_model.tables)
    tables = tables._replace(**{name: change(np.array(getattr(tables, name))).data})
    model = Model(container.pack(naming_model.card, {**naming_model.tables, **tables.packed()}))
    assert "".join(hancut.Segmenter(model).cut(TEXT)) == TEXT
    with pytest.raises(ModelError, match=f"cannot find names with this model: .*{message}"):
        hancut.Segmenter(model).entities(TEXT)


@pytest.mark.parametrize("count", [4, 63])
def test_a_card_with_the_wrong_labels_is_refused(naming_model, count):
    with pytest.raises(ModelError, match="cannot find names"):
        _ = naming_model.with_card(labels=list(map(str, range(count)))).namer


class Watched(io.BytesIO):
    """Counts the bytes that tables take from it, and stays open."""

    taken = 0

    def readinto(self, memory):
        self.taken += memory.nbytes
        return super().readinto(memory)

    def close(self):
        pass


@pytest.mark.parametrize(
    ("method", "unused"),
    [("cut", ("tagger.", "namer.", "other_words")), ("entities", ("tagger.", "other_words"))],
)
def test_a_part_that_a_call_does_not_use_is_not_read(method, unused):
    file = Watched(Path(DATA_FOLDER, "default.hancut").read_bytes())
    getattr(hancut.Segmenter(Model(file, lambda: file)), method)(TEXT)
    tables = Model.load().tables
    assert file.taken == sum(tables[name].nbytes for name in tables if not name.startswith(unused))


def test_a_part_that_is_read_late_is_checked_too(naming_model):
    data = container.pack(naming_model.card, naming_model.tables)
    part = bytes(naming_model.tables["namer.word_weights"])
    file = Watched(data.replace(part, part[::-1]))
    segmenter = hancut.Segmenter(Model(file, lambda: file))
    assert "".join(segmenter.cut(TEXT)) == TEXT
    with pytest.raises(ModelError, match="checksum"):
        segmenter.entities(TEXT)


def test_a_users_file_may_go_once_it_is_open(tmp_path, naming_model):
    naming_model.save(tmp_path / "names.hancut")
    segmenter = hancut.Segmenter(tmp_path / "names.hancut")
    (tmp_path / "names.hancut").unlink()
    assert segmenter.entities("我爱北京")[0].text == "北京"
