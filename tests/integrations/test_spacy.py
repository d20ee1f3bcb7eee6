import pickle
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import entry_points
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut

spacy = pytest.importorskip("spacy")
pytest.importorskip("hancut.spacy")

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"
SAVED = Path(__file__).parents[1] / "data" / "spacy-0.1.0.zip"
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
        ("a   b\n c", ["a", "  ", "b", "\n ", "c"]),
        ("a\u3000\0b", ["a", "\u3000", "\0", "b"]),
        ("a New York b", ["a", "New York", "b"]),
    ],
)
def test_a_doc_keeps_its_text_and_spacys_way_with_spaces(text, words):
    doc = blank(user_words=["New York"])(text)
    assert doc.text == text
    assert [token.text for token in doc] == words


@pytest.fixture(scope="module")
def tokenizers():
    return blank(tags=True).tokenizer, spacy.blank("zh").tokenizer


@given(text=st.text("。 \n\r\t\u3000\xa0", max_size=8).filter(lambda text: "。。" not in text))
def test_whitespace_is_that_of_spacys_own_tokenizer(tokenizers, text):
    ours, theirs = ([(t.text, t.whitespace_) for t in cut(text)] for cut in tokenizers)
    assert ours == theirs


def tagged(doc):
    return [(token.text, token.tag_) for token in doc]


@pytest.mark.parametrize("tags", [False, True])
def test_pipe_gives_the_docs_of_single_calls(tags):
    tokenizer, texts = blank(tags=tags).tokenizer, [TEXT, "", " 我  爱\n\n北京"]
    docs = list(map(tagged, tokenizer.pipe(iter(texts), batch_size=2)))
    assert docs == [tagged(tokenizer(text)) for text in texts]
    assert docs[2][-1] == ("北京", "ns" if tags else "")


def test_evaluation_scores_the_words():
    nlp = blank()
    gold = spacy.tokens.Doc(nlp.vocab, ["我爱", "北京"], [False, False])
    scores = nlp.evaluate([spacy.training.Example(nlp.make_doc(gold.text), gold)])
    assert (scores["token_p"], scores["token_r"]) == pytest.approx((1 / 3, 1 / 2))


def test_a_tagger_added_later_gives_the_tags():
    nlp = blank(tags=True)
    nlp.add_pipe("tagger").add_label("OWN")
    nlp.initialize()
    assert (
        tagged(nlp("北京")) == tagged(pickle.loads(pickle.dumps(nlp))("北京")) == [("北京", "OWN")]
    )
    with nlp.select_pipes(disable="tagger"):
        assert tagged(nlp("北京")) == [("北京", "ns")]


@pytest.mark.parametrize("language", ["zh", "xx"])
@pytest.mark.parametrize("way", ["override", "bytes", "assign"])
def test_swapping_it_into_a_pipeline_and_saving_that_in_place(tmp_path, language, way):
    existing = spacy.blank(language)
    existing.to_disk(tmp_path)
    if way == "override":
        settings = {"@tokenizers": "hancut.Tokenizer.v1", "user_words": ["New York"]}
        nlp = spacy.load(tmp_path, config={"nlp": {"tokenizer": settings}})
    elif way == "bytes":
        nlp = blank(user_words=["New York"]).from_bytes(existing.to_bytes())
    else:
        nlp = spacy.load(tmp_path)
        nlp.tokenizer = hancut.spacy.create_tokenizer(user_words=["New York"])(nlp)
    nlp.tokenizer.segmenter.add_word("青禾小馆")
    nlp.to_disk(tmp_path)
    assert {"New York", "青禾小馆"} <= {token.text for token in spacy.load(tmp_path)(TEXT)}


@pytest.mark.filterwarnings(r"ignore:\[W095\]")  # It was saved by another release of spaCy.
def test_what_the_first_release_saved_still_opens(tmp_path):
    shutil.unpack_archive(SAVED, tmp_path)
    pickled = pickle.loads((tmp_path / "tokenizer.pickle").read_bytes())
    for tokenizer in (spacy.load(tmp_path / "pipeline"), pickled):
        assert tagged(tokenizer("青禾小馆，北京")) == [
            ("青禾小馆", "nz"),
            ("，", "x"),
            ("北京", "ns"),
        ]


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


def test_a_blank_the_default_model_is_saved(tmp_path):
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


def test_entities_are_set_on_request_and_a_ruler_adds_to_them():
    assert not blank()("我爱北京").ents
    nlp = blank(entities=True)
    assert [token.ent_iob_ for token in nlp("我爱北京")] == ["O", "O", "B"]
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "DISH", "pattern": "饺子"}])
    found = [(span.text, span.label_) for span in nlp("在 北京 吃饺子").ents]
    assert found == [("北京", "LOC"), ("饺子", "DISH")]


def test_a_saved_pipeline_keeps_its_size_of_words_and_its_patterns(tmp_path):
    nlp = blank(patterns=[r"\$\d+好$"], tags=True)
    nlp.tokenizer.segmenter = hancut.Segmenter(coarse=True)
    nlp.tokenizer.segmenter.add_pattern(re.compile("#ok.+#", re.IGNORECASE), "topic")
    nlp.to_disk(tmp_path)
    copies = spacy.load(tmp_path), blank(tags=True).from_bytes(nlp.to_bytes())
    for copy in (*copies, pickle.loads(pickle.dumps(nlp))):
        assert [(t.text, t.tag_) for t in copy("北京大学#OK了#")] == [
            ("北京大学", "nt"),
            ("#OK了#", "topic"),
        ]
    fine = spacy.load(tmp_path, config={"nlp.tokenizer.coarse": False})
    assert [token.text for token in fine("北京大学")] == ["北京", "大学"]
