import json
import os
import pkgutil
import subprocess
import sys

import pytest

from hancut import cli
from hancut.cli._output import print_table

HANCUT = [sys.executable, "-m", "hancut"]


def test_every_command_loads_and_has_help(run):
    listing = run(["--help"]).stdout
    for name in {module.name for module in pkgutil.iter_modules(cli.__path__)}:
        if name.startswith("_"):
            continue
        assert name in listing
        assert run([name, "-h"]).exit_code == 0


@pytest.mark.parametrize("name", ["nonsense", "_options"])
def test_unknown_commands(run, name):
    assert "No such command" in run([name]).stderr


def test_the_help_imports_no_command():
    done = subprocess.run([sys.executable, "-v", "-m", "hancut", "-h"], capture_output=True)
    assert b"'hancut.cli'" in done.stderr
    assert b"'hancut.cli.train'" not in done.stderr


def test_a_command_imports_no_other_command_and_no_heavy_library():
    code = (
        "import sys; from hancut.cli import main; main(['convert'], standalone_mode=False);"
        "print({'rich', 'numpy', 'chardet', 'hancut.cli.evaluate'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], input="我 来".encode(), capture_output=True)
    assert done.stdout.decode().splitlines() == ["我 来", "set()"]


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (PermissionError(13, "Permission denied", "a"), 1, "Error: a: Permission denied\n"),
        (MemoryError(), 1, "Error: out of memory; try the input in smaller parts\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_failures_show_no_traceback(run, monkeypatch, error, status, message):
    def fail(*args, **options):
        raise error

    monkeypatch.setattr("hancut.cli.convert.read_corpus", fail)
    result = run(["convert"])
    assert (result.exit_code, result.stderr) == (status, message)


def test_a_warning_is_a_plain_message(run):
    result = run(["convert"], input="我/r 爱/v 你\n")
    assert result.stdout == "我/r 爱/v 你\n"
    assert result.stderr.startswith("Warning: 1 malformed token:\n  standard input, line 1: '你'")


def test_a_closed_pipe_ends_quietly():
    pipe = subprocess.PIPE
    with subprocess.Popen([*HANCUT, "convert"], stdin=pipe, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        process.stdin.write("我 来\n".encode())
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}, "我 😀".encode()),
        ({"PYTHONIOENCODING": "gbk"}, "我 ".encode("gbk") + rb"\ud83d\ude00"),
    ],
)
def test_limited_consoles(settings, expected):
    done = subprocess.run(
        [*HANCUT, "convert"], input="我 😀".encode(), env=os.environ | settings, capture_output=True
    )
    assert done.stdout.strip() == expected


def test_json_stays_valid_on_a_gbk_console():
    environment = os.environ | {"PYTHONIOENCODING": "gbk"}
    output = subprocess.check_output([*HANCUT, "tokenize"], input="我😀ñ".encode(), env=environment)
    assert json.loads(output.decode("gbk"))["text"] == "我😀ñ"


def test_text_in_a_table_is_not_markup(capsys):
    print_table(["[b]word"], [["[/red]:smile:"]])
    assert capsys.readouterr().out.split() == ["[b]word", "[/red]:smile:"]
