import math
import re
from html.parser import HTMLParser
from itertools import pairwise, product

import pytest
from click.testing import CliRunner
from rich.cells import cell_len

import hancut
from hancut.cli import main
from hancut.explanation import LONGEST_TEXT, explain
from hancut.states import STATES, states_of
from hancut.tables import hmm_tables

CORPUS = ["研究/v 生命/n 的/u 起源/n", "研究生/n 命/n 好/a", "他/r 的/u 研究/n 好/a"] * 10
TEXT = "他研究生命的起源"


@pytest.fixture(scope="module")
def models():
    return {
        "hmm": hancut.train(CORPUS, "hmm"),
        "joint": hancut.train(CORPUS, "hmm", pos=True),
        "perceptron": hancut.train(CORPUS),
    }


@pytest.fixture(params=["hmm", "joint", "perceptron"])
def segmenter(request, models):
    return hancut.Segmenter(models[request.param])


def ranked_cuttings(explanation):
    """Every way to cut the text, scored from the explanation's own tables, best first."""
    scored = []
    for marks in product(["", " "], repeat=len(TEXT) - 1):
        words = "".join(map(str.__add__, TEXT, [*marks, ""])).split()
        path = states_of(words)
        moves = zip(["start", *path], path, explanation.lattice, strict=False)
        score = sum(explanation.transitions[a][b] + cells[b].score for a, b, cells in moves)
        scored.append((score, words, marks))
    return sorted(scored, reverse=True)


@pytest.mark.parametrize("name", ["hmm", "perceptron"])
def test_margins_and_the_runner_up_agree_with_enumeration(models, name):
    explanation = explain(hancut.Segmenter(models[name]), TEXT)
    (best, words, chosen), *others = ranked_cuttings(explanation)
    assert explanation.words == words
    scores = {tuple(words): score for score, words, _ in others}
    assert scores[tuple(explanation.runner_up)] == pytest.approx(others[0][0])
    assert explanation.lattice[-1][explanation.states[-1]].best == pytest.approx(best)
    for gap, boundary in enumerate(explanation.boundaries):
        rival = next(score for score, _, marks in others if marks[gap] != chosen[gap])
        assert boundary.margin == pytest.approx(best - rival)
        assert boundary.is_cut == (chosen[gap] == " ")


def test_a_counted_hmm_shows_the_textbook_recurrence(models):
    start, moves, emissions, characters = hmm_tables(models["hmm"])
    first, second, *_ = explain(hancut.Segmenter(models["hmm"]), TEXT).lattice
    emitted = emissions[:, characters.index("他")]
    assert {state: cell.best for state, cell in first.items()} == pytest.approx(
        {"B": math.log(start[0] * emitted[0]), "S": math.log(start[3] * emitted[3])}
    )
    for state, cell in second.items():
        move = math.log(moves[STATES.index(cell.came_from), STATES.index(state)])
        assert cell.best == pytest.approx(first[cell.came_from].best + move + cell.score)


def test_no_rival_beats_the_decoder(segmenter):
    explanation = explain(segmenter, TEXT * 3)
    assert explanation.words == segmenter.cut(TEXT * 3) != explanation.runner_up
    assert all(0 <= boundary.margin < math.inf for boundary in explanation.boundaries)


def test_the_lexicon_is_credited_word_by_word(models):
    inside = explain(hancut.Segmenter(models["perceptron"]), TEXT).boundaries[-1]
    assert inside.lexicon_words["起源"] > 0
    assert sum(inside.lexicon_words.values()) == pytest.approx(inside.evidence["lexicon"])
    assert explain(hancut.Segmenter(models["hmm"]), TEXT).boundaries[-1].lexicon_words == {}


def test_rules_and_user_words_are_told_apart(segmenter):
    segmenter.add_word("命的", force=True)
    causes = [boundary.decided_by for boundary in explain(segmenter, "生命的，ab").boundaries]
    assert causes == ["user word", "user word", "rule", "rule", "rule"]


@pytest.mark.parametrize("text", ["他", "abc"])
def test_a_text_with_one_cutting_has_no_runner_up(segmenter, text):
    explanation = explain(segmenter, text)
    assert explanation.runner_up is None
    assert "Runner-up" not in str(explanation)
    assert "no other way" in explanation.to_html()


def test_limits(segmenter):
    for text in "", "他" * (LONGEST_TEXT + 1):
        with pytest.raises(hancut.HancutError, match="1 to 1,000 characters"):
            explain(segmenter, text)
    with pytest.raises(TypeError):
        explain(segmenter, None)


def test_terminal_columns_line_up_and_controls_are_spelled_out(segmenter):
    shown = str(explain(segmenter, "他a\x1b[2J\ud800\n研究"))
    assert "\x1b" not in shown
    assert "\\ud800" in shown
    rows = [line for line in shown.splitlines() if "  |  " in line]
    assert len(rows) == 11
    assert len({cell_len(row.split("|")[0]) for row in rows}) == 1


def test_text_stays_text_on_the_page(segmenter):
    text = '</svg><script src="x">&amp;'
    segmenter.add_word(text, force=True)
    tags, shown, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = shown.append
    parser.feed(explain(segmenter, text + TEXT).to_html())
    assert "svg" in tags
    assert not tags & {"script", "src", "href"}
    assert text.replace(" ", "␣") in shown


def test_command(models, tmp_path):
    model, page = str(tmp_path / "model"), tmp_path / "page.html"
    models["hmm"].save(model)
    expected = explain(hancut.Segmenter(model), TEXT)

    def run(*arguments, **options):
        return CliRunner().invoke(main, ["explain", "-m", model, *arguments], **options)

    assert run(TEXT).stdout == run(input=f"{TEXT}\r\n").stdout == f"{expected}\n"
    assert run("--text", TEXT).stdout == f"{expected}\n"
    assert run(TEXT, "--html", str(page)).exit_code == 0
    assert page.read_text("utf-8").strip() == expected.to_html().strip()
    assert "also an input" in run(TEXT, "--html", model).stderr


def test_the_runner_up_is_marked_where_it_differs():
    model = hancut.train(["研究 生命 的 起源", "研究生 的 生命"], "hmm")
    explanation = explain(hancut.Segmenter(model), "的研究生命")
    assert explanation.disputes == [(1, 5, ["研究", "生命"], ["研究生", "命"])]
    assert "Differs at  研究 / 生命 -> 研究生 / 命" in str(explanation)
    page = explanation.to_html().split("<h2>Chosen</h2>")[1]
    assert re.findall(r'class="word only[^>]*>(\w+)', page) == ["研究", "生命", "研究生", "命"]
    assert len(re.findall('class="disputed" x=', page)) == 4
    assert re.findall(r">(. . .)\s+<span[^>]*>runner-up (\w+)", page) == [
        ("究 / 生", "joins"),
        ("生 + 命", "cuts"),
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n", "\u2028"])
def test_each_line_is_explained_as_if_alone(segmenter, ending):
    alone, both = explain(segmenter, TEXT), explain(segmenter, f"{ending}{TEXT}{ending}{TEXT}")
    assert both.words == segmenter.cut(both.text)
    assert [gap.offset for gap in both.boundaries] == list(range(1, len(both.text)))
    assert both.lattice[-len(TEXT) :] == alone.lattice
    last = both.boundaries[1 - len(TEXT) :]
    assert [gap.evidence for gap in last] == [gap.evidence for gap in alone.boundaries]
    assert both.boundaries[-len(TEXT)].decided_by == "rule"
    assert "".join(both.runner_up) == both.text
    assert both.margin == alone.margin
    assert "starts afresh" in both.to_html()


def test_a_pattern_is_named_as_the_cause(segmenter):
    segmenter.add_pattern("究生+")
    segmenter.add_word("起源", force=True)
    causes = [gap.decided_by for gap in explain(segmenter, "研究生，起源").boundaries]
    assert causes == ["pattern", "pattern", "rule", "rule", "user word"]


def test_coarse_words_show_their_joins():
    text = "北京大学研究人工智能"
    coarse, fine = (explain(hancut.Segmenter(coarse=size), text) for size in (True, False))
    assert coarse.words == ["北京大学", "研究", "人工智能"]
    assert coarse.joins == [(0, 4, ["北京", "大学"], "name"), (6, 10, ["人工", "智能"], "term")]
    assert [gap.offset for gap in coarse.boundaries if gap.is_cut] == [4, 6]
    assert (coarse.fine_words, coarse.lattice, fine.joins) == (fine.words, fine.lattice, [])
    assert "北京 + 大学 (name), 人工 + 智能 (term)" in str(coarse)
    assert coarse.to_html().count('class="cut closed"') == 3  # with the legend's
    assert "Joined" not in str(fine) + fine.to_html()


def test_the_perceptron_scores_cuts_as_the_page_says(models):
    lattice = explain(hancut.Segmenter(models["perceptron"]), TEXT).lattice[1:-1]
    assert {cells["M"].score for cells in lattice} == {0}
    point = 1.01 / models["perceptron"].points_per_nat
    for before, after in pairwise(lattice):
        assert before["E"].score == pytest.approx(after["B"].score, abs=point)
