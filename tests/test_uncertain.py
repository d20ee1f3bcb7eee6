import pytest
from click.testing import CliRunner

import hancut
from hancut.cli import main
from hancut.uncertain import least_certain

KNOWN, STRANGE = "我们喜欢北京。", "魑魅魍魉 饕餮貔貅！”"


@pytest.fixture(scope="module")
def segmenter():
    return hancut.Segmenter(hancut.train(["我们 喜欢 北京 。"] * 50, "hmm"))


def test_the_strangest_sentence_comes_first_and_only_once(segmenter):
    doubts = least_certain(segmenter, [KNOWN + STRANGE + KNOWN, "", STRANGE, "abc"])
    assert ["".join(doubt.words) for doubt in doubts] == [STRANGE.replace(" ", ""), KNOWN, "abc"]
    assert all(len(doubt.words) == len(doubt.confidences) for doubt in doubts)
    assert least_certain(segmenter, [KNOWN, STRANGE, KNOWN, STRANGE], 1) == doubts[:1]


def test_an_endless_sentence_comes_in_pieces_short_enough_to_correct(segmenter):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 1000)))
    pieces = ["".join(doubt.words) for doubt in least_certain(segmenter, [text])]
    assert "".join(sorted(pieces)) == text
    assert max(map(len, pieces)) <= 200


def test_count_is_positive(segmenter):
    with pytest.raises(hancut.HancutError, match="at least 1"):
        least_certain(segmenter, [KNOWN], 0)


def test_the_command_writes_a_corpus(segmenter, tmp_path):
    model, fixes = str(tmp_path / "model"), tmp_path / "fixes.txt"
    segmenter.model.save(model)
    arguments = ["uncertain", "-m", model, "-n", "2", "-o", str(fixes)]
    assert CliRunner().invoke(main, arguments, input=f"{KNOWN}\nabc\n{STRANGE}").exit_code == 0
    expected = least_certain(segmenter, [KNOWN, STRANGE])
    assert [s.words for s in hancut.read_corpus(fixes)] == [doubt.words for doubt in expected]
