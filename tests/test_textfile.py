import gzip
import io
import os
from contextlib import suppress

import pytest

from hancut.errors import HancutError
from hancut.files import text as textfile
from hancut.files.encoding import UnknownEncodingError
from hancut.files.text import expand_folders, read_blocks, read_lines, write_text

SIMPLIFIED = ["今天的天气很好。", "", "我们去图书馆看书 ok"]
TRADITIONAL = ["今天的天氣很好‧", "", "我們去圖書館看書～ ok"]


def lines_of(data, **options):
    return list(read_lines(io.BytesIO(data), **options))


class Trickle(io.RawIOBase):
    """A pipe that delivers a few bytes at a time."""

    def __init__(self, data, size):
        self.data, self.size = io.BytesIO(data), size

    def read(self, size=-1):
        return self.data.read(min(size, self.size))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "lines"),
    [
        ("utf-8", SIMPLIFIED),
        ("utf-8-sig", SIMPLIFIED),
        ("utf-16", SIMPLIFIED),
        ("gbk", SIMPLIFIED),
        ("cp950", TRADITIONAL),
    ],
)
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_encodings_and_line_ends_however_the_bytes_arrive(encoding, lines, line_end, size):
    data = line_end.join(lines).encode(encoding)
    assert lines_of(data) == list(read_lines(Trickle(data, size), encoding=encoding)) == lines


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_byte_order_mark(encoding):
    lines = ["Some text", *SIMPLIFIED]
    assert lines_of("\n".join(lines).encode(encoding)) == lines


def test_hong_kong_characters():
    text = "我們今天在深水埗的圖書館看書"
    assert lines_of(text.encode("big5hkscs")) == [text]


@pytest.mark.parametrize("opening", [0, 72_000, 1_200_001])
def test_gbk_is_read_after_any_ascii_opening_and_at_any_length(opening):
    lines = ["a" * opening, *SIMPLIFIED * 5000]
    assert lines_of("\n".join(lines).encode("gbk")) == lines


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("gbk", "学习 联通 华航 女 云杉 青禾小馆 鹟 图书馆 魏巍 毛 電網"),
        ("cp950", "學習 接壤 雲杉 臺北 鶲 青禾小館 圖書館"),
    ],
)
def test_one_word_is_read_rightly_or_its_encoding_is_asked_for(encoding, words):
    for word in words.split():
        data = word.encode(encoding)
        assert lines_of(data, encoding=encoding) == [word]
        with suppress(UnknownEncodingError):
            assert lines_of(data) == [word]


@pytest.mark.parametrize(
    "text", ["的", "café", "25 °C", "α and β", "Größe", "mā ma", "привет", "😀", "甲\0乙"]
)
def test_a_little_utf8_is_enough(text):
    assert lines_of(text.encode()) == [text]


def test_plain_utf8_is_not_garbled_by_an_encoding_meant_for_another_file():
    assert lines_of("云杉".encode(), encoding="gbk") == ["云杉"]


def test_a_pipe_is_utf8_however_its_bytes_arrive():
    for size in (1, 1000):
        with pytest.raises(HancutError, match="line 2: this is not utf-8"):
            list(read_lines(Trickle("ok\n今天的天气很好".encode("gbk"), size)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "line", "bad"),
    [
        ("utf-8", SIMPLIFIED[0], b"\xff"),
        ("gb18030", SIMPLIFIED[0], b"\xff"),
        ("cp950", TRADITIONAL[0], b"\xff"),
        ("utf-16-le", SIMPLIFIED[0], b"\x00\xdc"),
    ],
)
def test_a_bad_byte_has_its_own_line_and_the_right_encoding(encoding, line, bad, line_end):
    good = (line + line_end).encode(encoding) * 9
    with pytest.raises(HancutError, match=f"line 10: this is not {encoding} "):
        lines_of(good + bad + good)


@pytest.mark.parametrize("lines", [0, 50])
def test_the_euro_of_windows_is_named(lines):
    with pytest.raises(HancutError, match="€ as Windows writes it"):
        lines_of("今天的天气很好\n".encode("gbk") * lines + "价格".encode("gbk") + b"5\x80\n")


def test_only_lf_and_cr_end_lines():
    line = "甲\x0b\x0c\x1c\x85\u2028\u2029乙"
    assert lines_of(line.encode()) == [line]


@pytest.mark.parametrize(
    ("data", "lines"), [(b"", []), (b"\n", [""]), (b"a", ["a"]), (b"\xef\xbb\xbf", [])]
)
def test_tiny_inputs(data, lines):
    assert lines_of(data) == lines


def test_a_given_encoding_wins():
    assert lines_of("学习".encode("gbk"), encoding="GBK") == ["学习"]


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_unknown_encoding(encoding):
    with pytest.raises(HancutError, match="unknown encoding"):
        lines_of(b"a", encoding=encoding)


@pytest.mark.parametrize("tail", [b"\xff\n", "天气很好\n".encode("gbk"), "天".encode()[:2]])
def test_bad_bytes_are_reported_with_file_line_and_fix(tmp_path, tail):
    path = tmp_path / "mixed.txt"
    path.write_bytes("今天的天气很好\r\n".encode() * 3 + tail)
    with pytest.raises(HancutError, match=r"mixed\.txt, line 4: .*--encoding"):
        list(read_lines(path))


def test_a_line_is_answered_while_the_pipe_stays_open():
    reading, writing = os.pipe()
    with open(reading, "rb") as source, open(writing, "wb", buffering=0) as sink:  # noqa: PTH123
        blocks = read_blocks(source)
        for sent, expected in [("hi\n", "hi\n"), ("你好\r\n再", "你好\n"), ("见\n还", "再见\n")]:
            sink.write(sent.encode())
            assert next(blocks) == expected


def test_open_text_files_are_read_and_left_open():
    file = io.StringIO("\ufeff甲\r\n乙", newline="")
    assert list(read_lines(file)) == ["甲", "乙"]
    assert not file.closed


def test_dash_is_standard_input(monkeypatch):
    data = "\n".join(SIMPLIFIED).encode("gbk")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(read_lines("-")) == SIMPLIFIED


def test_gzip_round_trip_and_truncation(tmp_path):
    path = tmp_path / "text.gz"
    write_text(["甲\n", "乙\n"], path)
    assert gzip.decompress(path.read_bytes()).decode() == "甲\n乙\n"
    assert list(read_lines(path)) == ["甲", "乙"]
    path.write_bytes(path.read_bytes()[:-6])
    with pytest.raises(HancutError, match="as a whole gzip file"):
        list(read_lines(path))


def test_folders_expand_in_order_without_hidden_files(tmp_path):
    for name in ["b.txt", "a/z.txt", ".DS_Store", ".git/config"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert expand_folders([tmp_path, "-"]) == [tmp_path / "a/z.txt", tmp_path / "b.txt", "-"]


def test_missing_files_and_empty_folders(tmp_path):
    with pytest.raises(HancutError, match="holds no files"):
        expand_folders([tmp_path])
    with pytest.raises(HancutError, match="no such file"):
        expand_folders([tmp_path / "absent"])
    with pytest.raises(HancutError, match="is a folder"):
        list(read_lines(tmp_path))


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_line_past_the_limit_is_refused(monkeypatch, line_end):
    monkeypatch.setattr(textfile, "LONGEST_LINE", 10)
    lines = (b"a" * 10 + line_end) * 3
    assert list(read_lines(Trickle(lines, 1))) == ["a" * 10] * 3
    with pytest.raises(HancutError, match="line 4 is past the limit of 10 characters"):
        list(read_lines(Trickle(lines + b"a" * 11 + line_end, 1)))


@pytest.mark.parametrize("limit", ["MOST_CHARACTERS", "MOST_LINES"])
def test_a_list_past_a_limit_is_refused_before_its_end(monkeypatch, limit):
    monkeypatch.setattr(textfile, limit, 100)
    file = Trickle(b"word\n" * 1000, 10)
    with pytest.raises(HancutError, match="past the limit for a corpus or list"):
        textfile.read_records(file)
    assert file.data.tell() < 1000


@pytest.mark.parametrize("text", ["的", "a", "云杉\n周可"])
def test_a_byte_order_mark_is_enough(text):
    assert lines_of(text.encode("utf-16")) == lines_of(text.encode("utf-8-sig")) == text.split()


def test_a_pipe_is_read_in_blocks_also_after_a_lone_carriage_return():
    data = "甲\r乙\n".encode() + "丙\n".encode() * 5000
    blocks = list(read_blocks(Trickle(data, 4000)))
    assert "".join(blocks) == "甲\n乙\n" + "丙\n" * 5000
    assert len(blocks) < 10


def test_gbk_is_read_when_its_words_are_far_apart():
    lines = [f"{'x' * 3000},{word}" for word in ["北京", "图书馆", "天气", "我们", "中国"]]
    assert lines_of("\n".join(lines).encode("gbk")) == lines
