"""No command loses an input, and a file's name may be anything."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

CORPUS = "我 爱 北京\n".encode()
WRITERS = [
    "cut -o",
    "keywords -o",
    "keywords --fit-idf",
    "discover -o",
    "uncertain -o",
    "convert -o",
    "convert --test",
    "train -o",
    "evaluate --html",
]


@pytest.fixture(autouse=True)
def corpus():
    Path("in").mkdir()
    path = Path("in/a.txt")
    path.write_bytes(CORPUS)
    yield path
    assert path.read_bytes() == CORPUS


def start(arguments, **options):
    command = [sys.executable, "-m", "hancut", *arguments]
    return subprocess.run(command, timeout=60, stderr=subprocess.PIPE, **options)


@pytest.mark.parametrize("source", ["in", "./in/a.txt"])
@pytest.mark.parametrize("writer", WRITERS)
def test_an_output_is_not_a_named_input(run, writer, source):
    assert "also an input" in run(f"{writer} in/a.txt {source}").stderr


@pytest.mark.parametrize("writer", [*WRITERS, "explain --html"])
def test_an_output_is_not_standard_input(corpus, writer):
    with corpus.open() as file:
        assert b"also an input" in start([*writer.split(), corpus], stdin=file).stderr


@pytest.mark.parametrize("command", ["cut", "keywords"])
def test_results_are_not_appended_to_an_input(corpus, command):
    with corpus.open("a") as file:
        assert b"also an input" in start([command, corpus], stdout=file).stderr


@pytest.mark.parametrize("option", ["--dev in", "--lexicon in/a.txt", "--from in/a.txt"])
def test_a_model_replaces_nothing_that_it_is_made_from(run, option):
    assert "also an input" in run(f"train -o in/a.txt {option}", input=CORPUS).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cut 我爱北京", "put --text before it"),
        ("cut in --into words", "--into has no use"),
        ("cut --text 我 --column text", "--column has no use"),
        ("train in -o model --alpha 1", "--alpha has no use"),
        ("cut in -o words.parquet", "Parquet needs"),
        ("discover in -o words.xlsx", "cannot write the workbook"),
        ("train in -o -", "needs the name of a file"),
        ("evaluate in --html -", "needs the name of a file"),
        ("evaluate --predicted -", "cannot both be standard input"),
        ("explain 我 --text 你", "not both"),
    ],
)
def test_mistakes_get_a_message_and_write_nothing(run, arguments, message):
    assert message in run(arguments).stderr
    assert list(Path().iterdir()) == [Path("in")]


def test_a_corpus_folder_may_have_a_readme(run):
    Path("in/README.md").write_text("Words for testing\n")
    assert run("convert in").stdout_bytes.splitlines() == CORPUS.splitlines()


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout, and closing a child's stream")
def test_standard_output_by_name_or_closed(corpus):
    Path("log").write_bytes(b"earlier\n")
    with Path("log").open("a") as file:
        start(["convert", corpus, "-o", "/dev/stdout"], stdout=file, check=True)
    start(["convert", corpus, "-o", "out"], preexec_fn=lambda: os.close(1), check=True)
    assert Path("log").read_bytes() == b"earlier\n" + Path("out").read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, names are always Unicode")
def test_names_under_an_ascii_locale():
    for name in "中文".encode(), "北京".encode("gbk"):
        Path("in", os.fsdecode(name)).write_bytes(CORPUS)
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    start(["keywords", "in", "--json", "-o", "out"], env=environment, check=True)
    names = [json.loads(line)["document"] for line in Path("out").read_text("utf-8").splitlines()]
    assert (len(names), "in/中文" in names) == (3, True)
    assert "没有" in start(["convert", "没有".encode()], env=environment).stderr.decode()
