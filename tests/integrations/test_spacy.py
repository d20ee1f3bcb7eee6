import pickle
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import hancut

spacy = pytest.importorskip("spacy")
pytest.importorskip("hancut.spacy")

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
TEXT = "周可在New York吃青禾小馆"


def blank(**settings):
    tokenizer = {"@tokenizers": "hancut.Tokenizer.v1", **settings}
    return spacy.blank("zh", config={"nlp": {"tokenizer": tokenizer}})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", []),
        (" ", [" "]),
        (" a b ", [" ", "a", "b"]),
        ("a   b\n c", ["a", " ", " ", "b", "\n", " ", "c"]),
        ("a\u3000\0b", ["a", "\u3000", "\0", "b"]),
        ("a New York b", ["a", "New York", "b"]),
    ],
)
def test_a_doc_keeps_its_text_and_spacys_way_with_spaces(text, words):
    doc = blank(user_words=["New York"])(text)
    assert doc.text == text
    assert [token.text for token in doc] == words


def test_a_pipeline_keeps_its_model_and_words_without_their_files(joint_model, tmp_path):
    model, words = tmp_path / "my.hancut", tmp_path / "words.txt"
    joint_model.save(model)
    words.write_text("青禾小馆 nz\n", encoding="utf-8")
    nlp = blank(model=str(model), user_words=str(words), tags=True)
    segmenter = nlp.tokenizer.segmenter
    segmenter.add_word("New York", "ns", force=True)
    segmenter.split_word("北", "京")
    text = TEXT + "，我爱北京"
    expected = segmenter.tag(text)
    assert {("青禾小馆", "nz"), ("New York", "ns")} <= set(expected)
    assert expected != hancut.Segmenter(joint_model).tag(text)

    nlp.to_disk(tmp_path / "pipeline")
    model.unlink()
    words.unlink()
    for twin in (
        spacy.load(tmp_path / "pipeline"),
        pickle.loads(pickle.dumps(nlp)),
        blank(tags=True).from_bytes(nlp.to_bytes()),
    ):
        assert [(token.text, token.tag_) for token in twin(text)] == expected


def test_a_pipeline_with_the_default_model_is_saved(tmp_path):
    blank().to_disk(tmp_path)
    docs = spacy.load(tmp_path).pipe(["我爱北京天安门"])
    assert [token.text for token in next(docs)] == hancut.cut("我爱北京天安门")


def test_spacy_finds_the_tokenizer_without_an_import(tmp_path):
    if not entry_points(group="spacy_tokenizers", name="hancut.Tokenizer.v1"):
        # hancut is not installed, so declare what an installer would.
        project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
        ((name, target),) = project["entry-points"]["spacy_tokenizers"].items()
        folder = tmp_path / "hancut-0.dist-info"
        folder.mkdir()
        (folder / "METADATA").write_text("Name: hancut\nVersion: 0\n")
        (folder / "entry_points.txt").write_text(f"[spacy_tokenizers]\n{name} = {target}\n")
    blank(user_words=["New York"]).to_disk(tmp_path)
    script = (
        "import sys; sys.path.append(sys.argv[1]); import spacy;"
        "print(spacy.load(sys.argv[1])('in New York')[1])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)
    assert output == "New York\n"
