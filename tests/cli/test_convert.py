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
