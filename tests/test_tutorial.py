import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

import hancut
from hancut.cli import main

DOCS = Path(__file__).parent.parent / "docs"


def test_the_commands_run_and_the_loop_helps(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DOCS / "tutorial", tmp_path / "tutorial"))
    page = (DOCS / "tutorial.md").read_text("utf-8")
    for command in re.findall(r"^\$ hancut (.*)", page, re.MULTILINE):
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, (command, result.stderr)

    def f1(*arguments):
        return hancut.evaluate(hancut.Segmenter(*arguments), "gold.txt").f1

    assert f1("default") < f1("default", "words.tsv")
    assert f1("default") < f1("tea.hancut", "words.tsv")
    assert {"生椰", "脆波波"} <= hancut.Segmenter(user_words="words.tsv").user_words().keys()
    assert Path("reviews-cut.txt").read_text("utf-8").split().count("脆波波") == 5
    assert len(hancut.read_corpus("doubts.txt")) == 12
    for name in "before", "why", "after":
        assert "</html>" in Path(f"{name}.html").read_text("utf-8")
