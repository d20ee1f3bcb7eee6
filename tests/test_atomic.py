"""A kill or a full disk leaves the earlier file whole."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hancut import HancutError
from hancut.files.atomic import atomic_write, check_output

pytest.importorskip("resource", reason="needs POSIX signals and limits")

CORPUS = str(Path(__file__).parent / "data" / "tagged.txt")
COMMAND = "from hancut.cli import main; main({} + ['-o', sys.argv[1]])"
WRITERS = {
    "save": "import hancut; hancut.Model.load('hmm').save(sys.argv[1])",
    "train": COMMAND.format(["train", CORPUS, "--method", "hmm"]),
    "cut": COMMAND.format(["cut", CORPUS, "--model", "hmm"]),
}


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "out").write_text("earlier")
    return tmp_path / "out"


def run_writer(name, preparation, path):
    code = f"import os, resource, signal, sys; {preparation}; {WRITERS[name]}"
    return subprocess.run([sys.executable, "-Bc", code, path], capture_output=True, text=True)


def assert_untouched(path):
    assert list(path.parent.iterdir()) == [path]
    assert path.read_text() == "earlier"


@pytest.mark.parametrize("writer", WRITERS)
def test_a_full_disk_changes_nothing(writer, earlier):
    result = run_writer(writer, "resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))", earlier)
    assert result.returncode == 1
    assert "too large" in result.stderr
    assert writer == "save" or "Traceback" not in result.stderr
    assert_untouched(earlier)


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("number", [signal.SIGTERM, 9])
def test_a_kill_before_the_last_step_keeps_the_earlier_file(writer, number, earlier):
    result = run_writer(writer, f"os.fsync = lambda _: signal.raise_signal({number:d})", earlier)
    assert result.returncode == -number
    assert earlier.read_text() == "earlier"
    if number == signal.SIGTERM and writer != "save":
        assert_untouched(earlier)


@pytest.mark.parametrize("threads", ["1", "2"])
def test_sigterm_ends_a_command_that_waits_for_input(earlier, threads):
    command = [sys.executable, "-m", "hancut", "cut", "-m", "hmm", "-j", threads, "-o", earlier]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        process.stdin.write("我爱北京天安门\n".encode())
        process.stdin.flush()
        while process.poll() is None and not list(earlier.parent.glob(".hancut-*/out")):
            time.sleep(0.01)
        process.terminate()
        assert process.wait(30) == -signal.SIGTERM
    assert_untouched(earlier)


def test_the_library_installs_no_signal_handler(earlier):
    with atomic_write(earlier) as file:
        file.write(b"later")
        assert signal.getsignal(signal.SIGTERM) is signal.SIG_DFL
    assert earlier.read_text() == "later"


def test_an_open_descriptor_is_written_to_and_not_replaced(earlier, tmp_path):
    with earlier.open("ab") as log:
        (tmp_path / "link").symlink_to(f"/dev/fd/{log.fileno()}")
        for path in (f"/dev/fd/{log.fileno()}", tmp_path / "link"):
            with atomic_write(path) as file:
                file.write(b"+")
    assert earlier.read_text() == "earlier++"


@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_output_is_refused_before_the_work(earlier, monkeypatch, locked):
    # Permissions do not bind root, who often runs the tests.
    denied = (earlier if locked == "file" else earlier.parent).resolve()
    monkeypatch.setattr(os, "access", lambda path, _: path != denied)
    with pytest.raises(HancutError, match=f"the {locked} .*read-only"):
        check_output(earlier)
