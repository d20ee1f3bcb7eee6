"""No command loses an input, and a file's name may be anything."""

import gzip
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
        ("convert in -o words.xlsx", "cannot write the workbook"),
        ("discover in -o words.xls", "name a .xlsx file"),
        ("cut in -o words.xlsx", "needs a table and --column"),
        ("keywords in -o words.parquet", "cannot be written as Parquet"),
        ("keywords in --sheet one", "--sheet has no use"),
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


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")
@pytest.mark.parametrize("writer", [*WRITERS, "convert --test other -o"])
def test_an_output_that_is_a_loop_of_links(run, writer):
    Path("loop").symlink_to("loop")
    assert "cannot write loop" in run(f"{writer} loop in").stderr


@pytest.mark.parametrize("command", ["cut", "keywords", "uncertain", "convert", "evaluate --json"])
def test_gzip_is_read_under_any_name_and_from_standard_input(run, command):
    Path("packed").write_bytes(packed := gzip.compress(CORPUS))
    expected = run(f"{command} in/a.txt").stdout
    assert run(f"{command} packed").stdout == run(command, input=packed).stdout == expected != ""
    assert "as a whole gzip file" in run(command, input=packed[:-9]).stderr


@pytest.mark.parametrize("option", ["cut -u", "cut --stop-words", "keywords --stop-words"])
def test_encoding_settles_a_doubt_about_a_list(run, option):
    Path("text").write_text("我们学习北京话", "utf-8")
    Path("gbk").write_bytes("学习".encode("gbk"))
    Path("utf8").write_bytes("学习".encode())
    assert "--encoding" in run(f"{option} gbk text").stderr
    expected = run(f"{option} utf8 text").stdout
    assert run(f"{option} gbk text --encoding gbk").stdout == expected != ""
    assert run(f"{option} utf8 text --encoding gbk").stdout == expected
