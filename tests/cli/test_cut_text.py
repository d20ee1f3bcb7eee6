import gzip
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from click.testing import CliRunner

import hancut
from hancut.analysis.terms import terms
from hancut.cli import main
from hancut.tagging import to_universal

CUT = [sys.executable, "-m", "hancut", "cut"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.fixture
def lines(awkward):
    return [text.rstrip("\r\n") for text in [*awkward, "一\u2028二\x85三\x1c四"]]


def output_lines(result):
    assert result.exit_code == 0, result.output
    return result.stdout_bytes.decode().split("\n")[:-1]


def visible(tokens):
    return [token for token in tokens if not token.text.isspace()]


@pytest.mark.parametrize("threads", ["1", "8"])
def test_each_command_gives_the_words_of_the_library(hancut_command, tagged_model, lines, threads):
    lines = [f"{line}{n or ''}" for n in range(20) for line in lines]
    tokens = [visible(hancut.Segmenter(tagged_model).tokenize(line, tags=True)) for line in lines]

    def run(*arguments):
        return output_lines(hancut_command(*arguments, "-j", threads, input="\n".join(lines)))

    assert run("cut") == [" ".join(t.text for t in row) for row in tokens]
    assert run("tag") == [" ".join(f"{t.text}/{t.tag}" for t in row) for row in tokens]
    assert [json.loads(line) for line in run("tokenize", "--tags")] == [
        {"text": line, "tokens": [t.as_dict() for t in row]}
        for line, row in zip(lines, tokens, strict=True)
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["cut", "-d", "\\t"], "我\t爱\t北京\t。"),
        (["cut", "--delimiter", " ／ "], "我 ／ 爱 ／ 北京 ／ 。"),
        (["cut", "--no-punctuation"], "我 爱 北京"),
        (["cut", "--stop-words", "stop.txt"], "我 北京"),
        (["tag", "--stop-words", "stop.txt"], "我/r 北京/ns"),
        (["tag", "-u", "user.txt"], "我/r 爱/v 北京/city 。/x"),
        (["tag", "--universal"], "我/PRON 爱/VERB 北京/PROPN 。/PUNCT"),
    ],
)
def test_options(hancut_command, arguments, expected):
    Path("stop.txt").write_text("爱\n", "utf-8")
    Path("user.txt").write_text("北京\t5\tcity\n", "utf-8")
    assert output_lines(hancut_command(*arguments, "--text", "我爱北京。")) == [expected]


def test_words_that_are_already_cut(hancut_command, segmenter):
    pairs = segmenter.tag_words(["我爱", "北", "京"])
    for options, expected in [([], pairs), (["--universal"], to_universal(segmenter.model, pairs))]:
        result = hancut_command("tag", "--already-cut", *options, input=" 我爱\t北  京\n\n")
        assert output_lines(result) == [" ".join(map("/".join, expected)), ""]


def test_search_stop_words_and_confidence(lines):
    segmenter, lines = hancut.Segmenter(), [*lines, "他在中国科学院的图书馆，与此同时学习。"]

    def run(*arguments):
        return output_lines(CliRunner().invoke(main, arguments, input="\n".join(lines)))

    assert run("cut", "--search", "--stop-words", "default") == [
        " ".join(terms(segmenter, line, search=True)) for line in lines
    ]
    for line, record in zip(lines, run("tokenize", "--search", "--confidence"), strict=True):
        tokens = visible(segmenter.tokenize(line, search=True, confidence=True))
        assert json.loads(record)["tokens"] == [
            pytest.approx(token.as_dict(), abs=1e-4) for token in tokens
        ]


def test_a_lone_surrogate_is_escaped(hancut_command):
    assert output_lines(hancut_command("cut", "--text", "我\udcff")) == ["我 \\udcff"]


def test_files_folders_encodings_and_gzip(hancut_command):
    Path("in").mkdir()
    Path("in/a.txt").write_bytes("我爱北京天安门。\r\n\r\n".encode("gbk"))
    Path("in/b.txt.gz").write_bytes(gzip.compress("他来到上海".encode("utf-16")))
    Path("empty.txt").touch()
    assert hancut_command("cut", "in", "empty.txt", "-o", "out.gz").exit_code == 0
    written = gzip.decompress(Path("out.gz").read_bytes()).decode()
    assert written == "我 爱 北京 天安门 。\n\n他 来到 上海\n"


def test_a_failure_leaves_the_earlier_output(hancut_command):
    Path("in.txt").write_bytes("我爱北京\n".encode() * 100_000 + b"\xff\n")
    Path("out.txt").write_text("earlier")
    assert "line 100001" in hancut_command("cut", "in.txt", "-o", "out.txt").stderr
    assert Path("out.txt").read_text() == "earlier"


def test_a_word_list_is_not_replaced(hancut_command):
    Path("in.txt").write_text("abc\n")
    assert (
        "also an input" in hancut_command("cut", "-t", "我", "-u", "in.txt", "-o", "in.txt").stderr
    )
    assert Path("in.txt").read_text() == "abc\n"


@posix_only
@pytest.mark.parametrize(
    ("options", "line", "answer"),
    [
        ([], b"a,b\n", b"a , b\n"),
        (["-c", "t"], b'{"t":"a b"}\n', b'{"t":"a b","words":["a","b"]}\n'),
    ],
)
def test_a_slow_pipe_is_answered_at_once_and_can_be_interrupted(options, line, answer):
    with subprocess.Popen(
        [*CUT, "-j", "2", *options],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
    ) as process:
        for _ in range(2):
            process.stdin.write(line)
            assert process.stdout.readline() == answer
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")


@pytest.fixture
def large_file(tmp_path):
    path = tmp_path / "large.txt"
    path.write_text("我爱北京天安门\n" * 100_000, "utf-8")
    return path


def test_a_reader_that_leaves_ends_it_quietly(large_file):
    with subprocess.Popen([*CUT, large_file], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_progress_shows_on_a_terminal(large_file):
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm"}
    done = subprocess.run([*CUT, large_file], stdout=PIPE, stderr=terminal, env=environment)
    os.write(terminal, b"end")
    shown = os.read(screen, 1 << 16)
    os.close(terminal)
    os.close(screen)
    assert b"/2.2 MB" in shown
    assert done.stdout.count(b"\n") == 100_000


def test_plain_text_needs_no_heavy_library():
    code = (
        "import sys; from hancut.cli import main; main(['cut'], standalone_mode=False);"
        "print({'rich', 'numpy', 'pyarrow', 'chardet'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], input="我".encode(), capture_output=True)
    assert done.stdout.decode().splitlines() == ["我", "set()"]
