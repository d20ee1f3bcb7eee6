import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from hancut.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence is not part of an example's output.
    text = page.read_text("utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
    failed, tried = runner.run(test)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_have_real_options_and_give_the_output_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line, shown in re.findall(
        r"^\$ hancut (.*)\n((?:[^$`].*\n)*)", page.read_text("utf-8"), re.M
    ):
        name, *arguments = shlex.split(re.split(r" [|<>] ", line)[0], comments=True)
        with main.get_command(None, name).make_context(name, list(arguments)) as context:
            if shown and context.params.get("text") and context.params["model"] == "default":
                assert CliRunner().invoke(main, [name, *arguments]).stdout == shown


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"`+[^`]*`+", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\(([^:)#]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
