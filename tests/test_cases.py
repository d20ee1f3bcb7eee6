"""The regression sentences, under the default model."""

import json
from pathlib import Path

import pytest

import hancut

LINES = (Path(__file__).parent / "data" / "segmentation.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
JUDGEMENTS = ("traditional", "false_merge", "ambiguity")


def passes(case):
    segmenter = hancut.Segmenter()
    for word in case.get("user_words", []):
        segmenter.add_word(word, force=case.get("force", False))
    words = segmenter.cut(case["text"])
    assert "".join(words) == case["text"]
    wanted, unwanted = case.get("must_be_words", []), case.get("must_not_be_words", [])
    return set(wanted) <= set(words) and set(unwanted).isdisjoint(words)


@pytest.mark.parametrize(
    "case", [case for case in CASES if not case["id"].startswith(JUDGEMENTS)], ids=lambda c: c["id"]
)
def test_user_words_and_scripts_always_pass(case):
    assert passes(case)


def test_nine_in_ten_of_the_models_own_judgements_pass():
    judged = [case for case in CASES if case["id"].startswith(JUDGEMENTS)]
    assert sum(map(passes, judged)) >= 0.9 * len(judged)


def test_the_readme_sentence():
    assert hancut.cut("我爱北京天安门") == ["我", "爱", "北京", "天安门"]
