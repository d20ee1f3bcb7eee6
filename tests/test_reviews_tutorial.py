import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from hancut.cli import main

DOCS = Path(__file__).parent.parent / "docs"


def test_the_commands_give_what_the_page_says(tmp_path, monkeypatch):
    openpyxl = pytest.importorskip("openpyxl")
    monkeypatch.chdir(shutil.copytree(DOCS / "tutorial", tmp_path / "tutorial"))
    page = (DOCS / "reviews.md").read_text("utf-8")
    for command, shown in re.findall(r"^\$ hancut (.*)\n((?:[^$`].*\n)*)", page, re.MULTILINE):
        result = CliRunner().invoke(main, shlex.split(command), catch_exceptions=False)
        assert result.exit_code == 0, (command, result.stderr)
        assert doctest.OutputChecker().check_output(shown, result.stdout, doctest.ELLIPSIS), command
    assert "\n隔音效果," in Path("phrases.csv").read_text("utf-8")
    assert "王晓梅/PER" in Path("names.csv").read_text("utf-8")
    assert "<mark>隔音效果</mark>" in Path("counts.html").read_text("utf-8")
    rows = list(openpyxl.load_workbook("counts.xlsx").active.values)
    assert rows[0] == ("星级", "word", "count", "elsewhere", "keyness")
    assert rows[1][:4] == ("1", "空调", 4, 0)
