import re
from itertools import combinations
from pathlib import Path

import pytest

from hancut.reports import cloud

SHEET = "stars,text\n10,熊猫，竹子\n2,熊猫，北京，北京\n,上海\n2,\n"


@pytest.fixture(autouse=True)
def sheet():
    Path("in.csv").write_text(SHEET, encoding="utf-8")


def rows(result):
    assert result.exit_code == 0, result.output
    return [line.split("\t") for line in result.stdout.splitlines()]


def test_counts_from_anywhere(run):
    expected = "北京\t2\n熊猫\t2\n上海\t1\n竹子\t1\n"
    assert run("count in.csv -c text").stdout == expected
    assert run("count", input="熊猫，竹子\n熊猫，北京，北京\n上海").stdout == expected
    assert run("count in.csv -c text -m hmm -j 2").stdout == expected
    assert rows(run("count in.csv -c text -n 1")) == [["北京", "2"]]
    assert rows(run("count", input="")) == []
    run("count in.csv -c text -n 1 -o out.csv")
    assert Path("out.csv").read_text("utf-8-sig") == "word,count\n北京,2\n"


def test_options_reach_the_counter(run):
    def words(options):
        return [row[0] for row in rows(run(f"count -t 北京大学，猫，WiFi，wifi，#熊猫# {options}"))]

    Path("stop.txt").write_text("猫\n", encoding="utf-8")
    assert words("") == ["WiFi", "北京大学", "熊猫", "猫"]
    assert "北京" in words("--fine")
    assert "wifi" in words("--no-fold")
    assert "#熊猫#" in words("--pattern '#.+#'")
    assert words("--labels ORG") == words("--tags nt") == ["北京大学"]
    assert words("--min-length 2") == words("--stop-words stop.txt") == words("")[:3]


def test_groups_are_in_order_with_their_most_typical_terms_first(run):
    found = rows(run("count in.csv -c text --by stars -n 1"))
    assert [row[:4] for row in found] == [
        ["2", "北京", "2", "0"],
        ["10", "竹子", "1", "0"],
        ["", "上海", "1", "0"],
    ]
    assert found[0][4] == "3.82"


def test_a_number_is_one_group_however_it_is_written(run):
    Path("in.csv").write_text("stars,text\n5,熊猫\n５,熊猫\n5.0,熊猫\n4.5,熊猫\n", encoding="utf-8")
    found = rows(run("count in.csv -c text --by stars"))
    assert [row[:3] for row in found] == [["4.5", "熊猫", "1"], ["5", "熊猫", "3"]]


def test_users_text_stays_text(run):
    Path("in.csv").write_text("<i>,text\n=<b>,熊猫<script>x</script>\nb,=竹子\n", encoding="utf-8")
    run("count in.csv -c text --by <i> --pattern <script>|=竹子 --html page.html -o out.csv")
    page = Path("page.html").read_text("utf-8")
    assert "<mark>&lt;script&gt;</mark>" in page
    assert "&lt;i&gt;: =&lt;b&gt;" in page
    assert not re.search("<script|<b>|<i>|https?:", page)
    assert not re.search('(^|,)"?=', Path("out.csv").read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize("arguments", ["-t 的", "-t 北京 --labels LOC", "in.csv -c text --by text"])
def test_any_result_makes_a_page(run, arguments):
    assert run(f"count {arguments} --html page.html").exit_code == 0
    assert ("<mark>北京</mark>" in Path("page.html").read_text("utf-8")) == (arguments != "-t 的")


def test_the_words_of_a_cloud_do_not_touch():
    placed = cloud.lay_out([("熊猫基地"[: 1 + i % 4], 1000 // i) for i in range(1, 81)])
    assert len(placed) == 80
    for one, other in combinations(placed, 2):
        is_beside = abs(one.x - other.x) >= (one.width + other.width) / 2
        assert is_beside or abs(one.y - other.y) >= (one.size + other.size) / 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("in.csv --by stars", "--by has no use"),
        ("in.csv -c text --by absent", "absent"),
        ("in.csv -c text --html in.csv", "also an input"),
        ("in.csv -c text --html out -o ./out", "the same file"),
        ("in.csv -c text --labels PER --tags n", "--tags has no use"),
        ("in.csv -c text -m hmm --coarse", "no coarse words"),
        ("in.csv -c text -m hmm --labels PER", "no entities"),
    ],
)
def test_mistakes_get_a_message(run, arguments, message):
    result = run(f"count {arguments}")
    assert result.exit_code != 0
    assert message in result.stderr
    assert Path("in.csv").read_text("utf-8") == SHEET
