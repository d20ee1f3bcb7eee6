import errno
import os
from pathlib import Path

import pytest

CORPUS = "".join(f"第{n}/m 句/q\n" for n in range(10))


@pytest.fixture(autouse=True)
def corpus():
    Path("corpus.txt").write_text(CORPUS, encoding="utf-8")


def test_standard_input_to_standard_output(run):
    result = run("convert --to bmes", input="我们 去 图书馆\r\n".encode("gbk"))
    assert result.stdout == "我\tB\n们\tE\n去\tS\n图\tB\n书\tM\n馆\tE\n\n"


def test_the_output_name_chooses_the_format(run):
    run("convert corpus.txt -o out.conllu.gz")
    assert run("convert out.conllu.gz --format conllu").stdout == CORPUS


def test_split(run):
    result = run("convert corpus.txt corpus.txt -o train --test test --test-share 0.3")
    train, test = (Path(name).read_text("utf-8").splitlines() for name in ("train", "test"))
    assert len(test) == 3
    assert sorted(train + test) == CORPUS.splitlines()
    assert "10 repeats dropped" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("corpus.txt --to text -o ./corpus.txt", "also an input"),
        ("corpus.txt -o half --test half", "must be different files"),
        ("corpus.txt -o absent/train --test test", "does not exist"),
        ("corpus.txt --test-share 0.1", "needs --test"),
        ("absent.txt -o out", "no such file"),
    ],
)
def test_mistakes_change_no_file(run, arguments, message):
    result = run(f"convert {arguments}")
    assert result.exit_code
    assert message in result.stderr
    assert [path.read_text("utf-8") for path in Path().iterdir()] == [CORPUS]


@pytest.mark.parametrize("failing", ["train", "test"])
def test_a_split_replaces_both_files_or_neither(run, monkeypatch, failing):
    def fail(descriptor):
        if any(
            os.path.samestat(os.fstat(descriptor), p.stat()) for p in Path().glob(f".*/{failing}")
        ):
            raise OSError(errno.ENOSPC, "No space left on device")

    for name in ("train", "test"):
        Path(name).write_text("earlier")
    monkeypatch.setattr(os, "fsync", fail)
    assert "No space" in run("convert corpus.txt -o train --test test").stderr
    assert Path("train").read_text() == Path("test").read_text() == "earlier"


def test_conllu_keeps_universal_tags_and_spaces_in_their_places(run):
    rows = ["1 去 _ VERB v", "2 New _ PROPN ns", "3 York _ PROPN ns"]
    given = "".join("\t".join([*row.split(), *"_____"]) + "\n" for row in rows)
    assert run("convert --format conllu-upos --to conllu", input=given).stdout.splitlines() == [
        "# text = 去New York",
        "1\t去\t_\tVERB\t_\t_\t_\t_\t_\tSpaceAfter=No",
        "2\tNew\t_\tPROPN\t_\t_\t_\t_\t_\t_",
        "3\tYork\t_\tPROPN\t_\t_\t_\t_\t_\tSpaceAfter=No",
        "",
    ]
    assert "1\t去\t_\t_\tv\t" in run("convert --to conllu", input=given).stdout


@pytest.mark.parametrize("command", ["cut", "tag", "tokenize --tags"])
@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", "text,n\n我爱北京,1\n=你,2\n,3\n"),
        ("a.jsonl", '{"text":"我爱北京"}\n{}\n{"text":"=你"}'),
    ],
)
def test_hancut_reads_its_own_tables_as_a_corpus(run, command, name, table):
    run(f"{command} -c text -o {name}", input=table)
    expected = run("cut" if command == "cut" else "tag", input="我爱北京\n=你").stdout
    assert run(f"convert {name}").stdout == expected != ""
