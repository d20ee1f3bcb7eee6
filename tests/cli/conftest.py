import shlex

import pytest
from click.testing import CliRunner

from hancut.cli import main


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Runs `hancut` with a command line, or with a list of its arguments."""

    def run(arguments, **options):
        listed = shlex.split(arguments) if isinstance(arguments, str) else list(map(str, arguments))
        return CliRunner().invoke(main, listed, catch_exceptions=False, **options)

    return run


@pytest.fixture
def hancut_command(run, tagged_model):
    """Runs a command with the model of `segmenter`."""
    tagged_model.save("small.hancut")

    def with_model(command, *arguments, input=None):
        return run([command, "-m", "small.hancut", *arguments], input=input)

    return with_model
