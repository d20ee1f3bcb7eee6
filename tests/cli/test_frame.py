import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hancut.cli import main
from hancut.cli._output import print_table

HANCUT = [sys.executable, "-m", "hancut"]


def test_every_command_loads_and_has_help():
    listing = CliRunner().invoke(main, ["--help"]).stdout
    for name in main.list_commands(None):
        assert name in listing
        assert CliRunner().invoke(main, [name, "-h"]).exit_code == 0


@pytest.mark.parametrize("name", ["nonsense", "_options"])
def test_unknown_commands(name):
    assert "No such command" in CliRunner().invoke(main, [name]).stderr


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
def test_failures_show_no_traceback(monkeypatch, error, status, message):
    def fail(*args, **options):
        raise error

    monkeypatch.setattr("hancut.cli.convert.read_corpus", fail)
    result = CliRunner().invoke(main, ["convert"])
    assert (result.exit_code, result.stderr) == (status, message)


def test_a_warning_is_a_plain_message():
    result = CliRunner().invoke(main, ["convert"], input="我/r 爱/v 你\n")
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
        ({"PYTHONIOENCODING": "gbk"}, "我 ".encode("gbk") + rb"\U0001f600"),
    ],
)
def test_limited_consoles(settings, expected):
    done = subprocess.run(
        [*HANCUT, "convert"], input="我 😀".encode(), env=os.environ | settings, capture_output=True
    )
    assert done.stdout.strip() == expected


def test_text_in_a_table_is_not_markup(capsys):
    print_table(["[b]word"], [["[/red]:smile:"]])
    assert capsys.readouterr().out.split() == ["[b]word", "[/red]:smile:"]
