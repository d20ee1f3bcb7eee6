"""The regression sentences, under the default model. Search and keywords test their own."""

import json
from pathlib import Path

import pytest

import hancut

# What the default model gets wrong. Each must fail, so that a new model's gains are kept too.
KNOWN_FAILURES = set(
    """
    ambiguity-04 name_common_word-01 name_common_word-02
    name_common_word-04 name_japanese-03 name_minority-03 overlap-03 overlap-05
    tag_context-01
    """.split()  # noqa: SIM905
)

CHECKS = {"must_be_words", "must_not_be_words", "must_have_tags", "must_have_entities"}
CASES = {
    case["id"]: case
    for name in ("segmentation.jsonl", "names-terms-search.jsonl")
    for line in (Path(__file__).parent / "data" / name).read_text("utf-8").splitlines()
    if CHECKS & (case := json.loads(line)).keys()
}
MUST_FAIL = pytest.mark.xfail(strict=True, raises=AssertionError, reason="a known failure")


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[MUST_FAIL] * (name in KNOWN_FAILURES)) for name in CASES]
)
def test_case(name):
    case = CASES[name]
    segmenter = hancut.Segmenter(coarse=case.get("coarse", False))
    for word in case.get("user_words", []):
        segmenter.add_word(word, force=case.get("force", False))
    words, tags = segmenter.cut(case["text"]), dict(segmenter.tag(case["text"]))
    entities = [[entity.text, entity.label] for entity in segmenter.entities(case["text"])]
    assert set(case.get("must_be_words", [])) <= set(words)
    assert set(case.get("must_not_be_words", [])).isdisjoint(words)
    for word, allowed in case.get("must_have_tags", {}).items():
        assert tags.get(word) in allowed
    for entity in case.get("must_have_entities", []):
        assert entity in entities


def test_every_known_failure_is_a_case():
    assert CASES.keys() >= KNOWN_FAILURES


def test_the_readme_sentence():
    assert hancut.cut("我爱北京天安门") == ["我", "爱", "北京", "天安门"]
