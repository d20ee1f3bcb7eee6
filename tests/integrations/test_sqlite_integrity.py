import random
import shutil
import zlib
from pathlib import Path

import pytest

import hancut

apsw = pytest.importorskip("apsw")

from hancut.kernels.output.positions import find_positions  # noqa: E402
from hancut.sqlite import register, search  # noqa: E402
from hancut.sqlite.tables import STAMP  # noqa: E402

RELEASED = Path(__file__).parents[1] / "data" / "release-0.1.0" / "notes.sqlite"
FIRST_ROW = "他在云计算平台工作"
REBUILT = ["notes", '"no ""sizes"', "external"]
FOUND = {"云计算": [1], "圖書館": [2], '"python3.14"': [3], '"c++"': [3], "北京 首都": [6]}


@pytest.fixture
def released(tmp_path):
    return str(shutil.copy(RELEASED, tmp_path))


def connect(path, segmenter=None, **options):
    db = apsw.Connection(path, **options)
    register(db, segmenter)
    return db


def find(db, table, query):
    return [row for (row,) in db.execute(f"SELECT rowid FROM {table}(?) ORDER BY 1", (query,))]


def check(db, table):
    db.execute(f"INSERT INTO {table}({table}, rank) VALUES ('integrity-check', 1)")


def test_a_released_database_is_rebuilt_when_it_is_opened(released):
    db = connect(released)
    for table in REBUILT:
        assert {query: find(db, table, query) for query in FOUND} == FOUND
        assert find(db, table, "图书") == [2]
    for table, rows in zip(REBUILT, ["notes", '"no ""sizes"', "posts"], strict=True):
        db.execute(f"DELETE FROM {rows} WHERE rowid = 1")
        db.execute(f"INSERT INTO {rows}(rowid, body) VALUES (1, '今天下雨')")
        assert (find(db, table, "云计算"), find(db, table, "雨")) == ([], [1])
        check(db, table)
    check(db, "no_detail")


def test_a_database_is_rebuilt_only_once(released):
    connect(released).close()
    before = Path(released).read_bytes()
    connect(released).close()
    assert Path(released).read_bytes() == before


def test_a_read_only_database_is_read_as_it_is(released):
    db = connect(released, flags=apsw.SQLITE_OPEN_READONLY)
    for table in ["notes", "external", "contentless"]:
        assert {query: find(db, table, query) for query in FOUND} == FOUND
    assert search(db, "contentless", "云计算在哪里", select="rowid") == [(1,)]
    assert db.execute("SELECT highlight(notes, 0, '[', ']') FROM notes('工作 云计算')").get == (
        "他在[云计算]平台[工作]"
    )


def test_a_contentless_table_is_read_but_refuses_writes_until_it_is_emptied(released):
    db = connect(released)
    delete = "INSERT INTO contentless(contentless, rowid, body) VALUES ('delete', 1, ?)"
    insert = "INSERT INTO contentless(rowid, body) VALUES (1, ?)"
    for write in (delete, insert):
        with pytest.raises(hancut.HancutError, match="'delete-all'"), db:
            db.execute(write, (FIRST_ROW,))
    assert {query: find(db, "contentless", query) for query in FOUND} == FOUND
    check(db, "contentless")
    db.execute("INSERT INTO contentless(contentless) VALUES ('delete-all')")
    for write, rows in ((insert, [1]), (delete, [])):
        db.execute(write, (FIRST_ROW,))
        assert find(db, "contentless", "算") == rows


def test_an_index_of_some_rows_is_not_rebuilt_into_one_of_all(released):
    db = connect(released)
    assert (find(db, "published", "云计算"), find(db, "published", "北京")) == ([1], [])
    with pytest.raises(hancut.HancutError, match="'rebuild'"):
        db.execute("DELETE FROM published WHERE rowid = 1")


@pytest.mark.parametrize("table", ["notes", '"no ""sizes"'])
def test_a_database_attached_later_gives_the_command_that_rebuilds_it(released, table):
    db = connect(":memory:")
    db.execute("ATTACH ? AS old", (released,))
    with pytest.raises(hancut.HancutError, match="would corrupt") as refusal:
        db.execute(f"DELETE FROM {table} WHERE rowid = 1")
    assert find(db, table, "云计算") == [1]
    rebuild = str(refusal.value).partition(": run ")[2]
    db.execute(f"BEGIN; {rebuild}; DELETE FROM {table} WHERE rowid = 1; ROLLBACK")
    with pytest.raises(hancut.HancutError, match="would corrupt"):
        db.execute(f"DELETE FROM {table} WHERE rowid = 1")
    db.execute(f"{rebuild}; DELETE FROM {table} WHERE rowid = 1")
    check(db, table)


def test_a_locked_database_is_safe_until_another_connection_rebuilds_it(released):
    other = apsw.Connection(released)
    other.execute("BEGIN IMMEDIATE")
    db = connect(released)
    other.execute("ROLLBACK")
    with pytest.raises(hancut.HancutError, match="'rebuild'"):
        db.execute("DELETE FROM posts WHERE id = 1")
    assert find(db, "external", "云计算") == [1]
    register(other)
    db.execute("DELETE FROM posts WHERE id = 1")
    check(db, "external")


def test_registering_leaves_an_open_transaction_alone(released):
    db = apsw.Connection(released)
    db.execute("BEGIN; CREATE TABLE mine(a)")
    register(db)
    db.execute("INSERT INTO mine VALUES (1); COMMIT")
    assert find(db, "notes", "云计算") == [1]


def test_a_row_that_another_version_added_is_noticed(released):
    db, other = connect(released), apsw.Connection(released)
    assert find(db, "notes", "云计算") == [1]
    other.register_fts5_tokenizer("hancut", lambda *_: lambda utf8, *_: [(0, len(utf8), "下雨")])
    other.execute("INSERT INTO notes(rowid, body) VALUES (7, '下雨')")
    with pytest.raises(hancut.HancutError, match="'rebuild'"):
        db.execute("DELETE FROM notes WHERE rowid = 7")
    assert find(connect(released), "notes", "雨") == [7]


def test_a_table_can_be_renamed_and_its_connection_configured():
    db = apsw.Connection(":memory:")
    db.row_trace = lambda cursor, row: {"row": row}
    db.config(apsw.SQLITE_DBCONFIG_DEFENSIVE, 1)
    register(db, name="zh")
    db.execute("CREATE VIRTUAL TABLE a USING fts5(body, tokenize=zh); INSERT INTO a VALUES ('雨')")
    db.execute("ALTER TABLE a RENAME TO b; INSERT INTO b VALUES ('雨'); VACUUM")
    assert db.execute("SELECT count(*) FROM b('雨')").fetchall() == [{"row": (2,)}]


def test_the_tokens_are_those_that_stored_indexes_hold():
    """If this fails, raise VERSION in positions.pyx; every stored index will then be rebuilt."""
    characters = [chr(code) for code in range(0x20000) if not 0xD800 <= code < 0xE000]
    positions = find_positions(" a".join(characters).encode(), False)
    assert (STAMP, zlib.crc32(ascii(positions).encode())) == ("…5fe0afcc", 2838862823)


@pytest.mark.parametrize(
    "options", ["", ", columnsize=0", ", content=texts", ", content='', contentless_delete=1"]
)
@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_writes_and_segmenters_corrupts_an_index(tmp_path, small_model, seed, options):
    chance, path = random.Random(seed), str(tmp_path / "db")
    pieces = ["云计算", "平台", "雲", "计", "C#", "c", "1号", "，", " ", "é\u0301", "👍🏽"]
    connections = [connect(path), connect(path)]
    connections[0].execute(f"""
        CREATE TABLE texts(a, b);
        CREATE VIRTUAL TABLE t USING fts5(a, b, tokenize = 'hancut'{options});
        CREATE TRIGGER added AFTER INSERT ON texts BEGIN
            INSERT INTO t(rowid, a, b) VALUES (new.rowid, new.a, new.b); END;
        CREATE TRIGGER removed BEFORE DELETE ON texts BEGIN
            DELETE FROM t WHERE rowid = old.rowid; END;
        CREATE TRIGGER changed BEFORE UPDATE ON texts BEGIN
            UPDATE t SET a = new.a, b = new.b WHERE rowid = old.rowid; END;
    """)
    writes = [
        "INSERT INTO texts(rowid, a, b) SELECT :row, :a, :b"
        " WHERE :row NOT IN (SELECT rowid FROM texts)",
        "UPDATE texts SET a = :a, b = :b WHERE rowid = :row",
        "DELETE FROM texts WHERE rowid = :row",
    ]
    for _ in range(40):
        if chance.random() < 0.4:
            model = chance.choice(["default", "hmm", small_model])
            segmenter = hancut.Segmenter(model, chance.sample(pieces[:7], 2))
            connections[chance.randrange(2)] = connect(path, segmenter)
        db = chance.choice(connections)
        db.execute("PRAGMA synchronous = OFF; BEGIN")
        for write in chance.choices(writes, k=chance.randint(1, 8)):
            a, b = ("".join(chance.choices(pieces, k=chance.randrange(4))) or None for _ in "ab")
            db.execute(write, {"row": chance.randrange(4), "a": a, "b": b})
        db.execute(chance.choice(["COMMIT", "COMMIT", "ROLLBACK"]))
        db = chance.choice(connections)
        rows = db.execute("SELECT rowid FROM texts WHERE a LIKE '%平台%' OR b LIKE '%平台%'")
        assert find(db, "t", "平台") == [row for (row,) in rows]
        check(db, "t")
