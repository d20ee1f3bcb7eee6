import io
import json
import os
import re
from pathlib import Path

import pytest

import hancut


def test_patterns_repeat_and_are_checked(run):
    result = run(["cut", "--pattern", "#[^#]+#", "--pattern", r"\[\w+\]", "-t", "#我爱北京#[笑哭]"])
    assert result.stdout == "#我爱北京# [笑哭]\n"
    assert "no regular expression" in run("cut --pattern ( -t 北京").stderr


def test_a_model_without_coarse_words_says_so(run):
    assert "no coarse words" in run("cut --coarse -m hmm -t 北京").stderr
    assert run("tag --coarse --already-cut -t 北京").exit_code == 2


@pytest.mark.parametrize("command", ["cut", "tag", "tokenize", "entities", "uncertain"])
def test_adapting_reads_the_commands_own_input(run, monkeypatch, command):
    passes = []
    monkeypatch.setattr(
        hancut.Segmenter, "adapt", lambda _, texts: passes.extend(["".join(texts), "".join(texts)])
    )
    Path("in.csv").write_text("id,text\n1,我爱北京\n", "gbk")
    assert "北京" in run(f"{command} in.csv -c text --encoding gbk --adapt").stdout
    assert passes == ["我爱北京\n"] * 2
    assert "needs a file" in run(f"{command} --adapt", input="我爱北京").stderr


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_adapting_refuses_a_named_pipe_without_waiting_for_it(run):
    os.mkfifo("pipe")
    assert "needs a file" in run("cut --adapt pipe").stderr


def test_adapting_gives_the_words_of_an_adapted_segmenter(run):
    reviews = Path(__file__).parents[2] / "docs/tutorial/reviews.txt"
    segmenter = hancut.Segmenter()
    segmenter.adapt(reviews)
    expected = [
        " ".join(segmenter.cut(line)).split() for line in reviews.read_text("utf-8").splitlines()
    ]
    assert list(map(str.split, run(["cut", "--adapt", reviews]).stdout.splitlines())) == expected


def test_evaluate_scores_the_size_that_was_asked_for(run):
    Path("gold.txt").write_text("我 在 北京大学 研究 人工智能\n", "utf-8")
    coarse = json.loads(run("evaluate gold.txt --json --coarse --against hmm").stdout)
    assert coarse["f1"] == 1 > coarse["against"]["f1"]
    assert json.loads(run("evaluate gold.txt --json --adapt").stdout)["f1"] < 1
    assert run("evaluate gold.txt --coarse --predicted gold.txt").exit_code == 2


def test_evaluate_reads_a_short_gbk_vocabulary_and_a_piped_workbook(run):
    book, saved = pytest.importorskip("openpyxl").Workbook(), io.BytesIO()
    book.active.append(["words"])
    book.active.append(["我 学习"])
    book.save(saved)
    Path("known.txt").write_text("学习\n", "gbk")
    result = run("evaluate --json --vocabulary known.txt --encoding gbk", input=saved.getvalue())
    assert json.loads(result.stdout)["oov_rate"] == 0.5


@pytest.mark.parametrize(
    ("model", "labels", "coarse"), [("default", "PER LOC ORG", "yes"), ("hmm", "none", "no")]
)
def test_info_shows_what_a_model_can_do(run, model, labels, coarse):
    shown = run(["info", model]).stdout
    version = hancut.Model.load(model).format_version
    for row in f"format_version +{version}", f"labels +{labels}", f"coarse_words +{coarse}":
        assert re.search(f"^{row} *$", shown, re.MULTILINE)


def test_given_words_get_the_tags_of_tag_words(run):
    lines = ["我\u3000爱  北京 𠮷野家 ！", "", " ", "a b", "研究"]
    expected = [hancut.Segmenter().tag_words(line.split()) for line in lines]
    shown = run("tag --already-cut", input="\n".join(lines)).stdout
    assert shown.splitlines() == [" ".join(map("/".join, pairs)) for pairs in expected]
