"""Runs each recipe of docs/retrieval.md, as written, against the real library or server."""

import os
import re
import shutil
import subprocess
import tempfile
from importlib import import_module
from pathlib import Path

import pytest

import hancut

PAGE = Path(__file__).parents[2] / "docs" / "retrieval.md"
TEXTS = ["今天天气很好。", "這家圖書館週末不開門。", "我喜欢喝红茶。", "出售二手iPhone15一台。"]
QUESTIONS = {"图书馆周末开门吗？": 1, "茶": 2, "iphone 多少钱": 3}
SYNTAX = "茶' | !( \\ \" & :* don't OR"

# LangChain keeps its BM25 retriever in a package that it no longer develops.
pytestmark = pytest.mark.filterwarnings("ignore:`langchain-community`:DeprecationWarning")


def run_recipe(heading, *libraries, **names):
    for library in libraries:
        pytest.importorskip(library)
    section = PAGE.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    names |= {"hancut": hancut, "texts": TEXTS}
    for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL):
        exec(code, names)
    return names


@pytest.fixture(scope="module")
def postgres():
    """A server of the tests' own, which listens only on a socket in a private folder."""
    psycopg = pytest.importorskip("psycopg")
    found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
    if not found[0] or os.name != "posix":
        pytest.skip("PostgreSQL is not installed: run .ci/postgres")
    programs = Path(found[0]).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL will not run as root.
    # pytest's own folders are closed to other users, and too deep for the name of a socket.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=test", "-E", "UTF8", "--locale=C")
        run("pg_ctl", "start", "--wait", "-o", f"-c listen_addresses='' -k {folder} -p 5432")
        try:
            with psycopg.connect(host=folder, port=5432, user="test", dbname="postgres") as db:
                yield db
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")


def test_postgresql(postgres):
    search = run_recipe("PostgreSQL", db=postgres)["search"]
    for question, number in (QUESTIONS | {SYNTAX: 2}).items():
        assert search(question)[0] == (TEXTS[number],)
    assert search("？") == search("火星") == []
    assert search("喝红茶的天气") == [(TEXTS[2],), (TEXTS[0],)]
    segmenter = hancut.Segmenter()
    segmenter.add_word("a\\' b", force=True)
    query = import_module("hancut.postgres").tsquery("a\\' b", segmenter)
    sql = "SELECT array_to_tsvector(%s::text[]) @@ %s::tsquery"
    assert postgres.execute(sql, (["a\\' b"], query)).fetchone() == (True,)


def test_langchain():
    names = run_recipe("LangChain", "langchain_community", "langchain_text_splitters", "rank_bm25")
    for question, number in QUESTIONS.items():
        assert names["retriever"].invoke(question)[0].page_content == TEXTS[number]
    splitter = names["SentenceSplitter"](8, 4, add_start_index=True)
    documents = splitter.create_documents(["下雨了。快走吧！走了。\n\n带上你的雨伞。"])
    assert [(d.page_content, d.metadata["start_index"]) for d in documents] == [
        ("下雨了。快走吧！", 0),
        ("走了。", 8),
        ("带上你的雨伞。", 13),
    ]


def test_llama_index(tmp_path):
    names = run_recipe("LlamaIndex", "llama_index.retrievers.bm25")
    kind, nodes = names["BM25Retriever"], names["nodes"]
    names["retriever"].persist(str(tmp_path))
    loaded = kind.from_persist_dir(str(tmp_path), segmenter=hancut.Segmenter("hmm"))
    for retriever in (names["retriever"], loaded, kind.from_defaults(nodes=nodes)):
        for question, number in QUESTIONS.items():
            best = retriever.retrieve(question)[0]
            assert (best.text, best.score > 0) == (TEXTS[number], True)
        assert retriever.retrieve("火星") == retriever.retrieve("？") == []
    masked = kind(nodes, corpus_weight_mask=[1, 1, 0, 1])
    assert [found.text for found in masked.retrieve("红茶 天气")] == [TEXTS[0]]
    splitter = names["SentenceSplitter"](
        chunk_size=18, chunk_overlap=0, chunking_tokenizer_fn=hancut.sentences
    )
    assert splitter.split_text("他说：“今天天气很好。”我们一起去公园散步吧！") == [
        "他说：“今天天气很好。”",
        "我们一起去公园散步吧！",
    ]


def test_tantivy():
    search = run_recipe("tantivy", "tantivy")["search"]
    for question, number in (QUESTIONS | {SYNTAX: 2}).items():
        assert search(question)[0] == TEXTS[number]
    assert search("？") == search("火星") == []


def test_duckdb():
    names = run_recipe("DuckDB", "duckdb", "pyarrow")
    for question, number in QUESTIONS.items():
        assert names["search"](question)[0] == (TEXTS[number],)
    sql = "SELECT hancut_cut(t), hancut_tag(t) FROM (VALUES (?), (NULL), ('')) AS texts(t)"
    tagged = [{"word": word, "tag": tag} for word, tag in hancut.tag(TEXTS[0])]
    assert names["db"].execute(sql, [TEXTS[0]]).fetchall() == [
        (hancut.cut(TEXTS[0]), tagged),
        (None, None),
        ([], []),
    ]
    sql = "SELECT sum(len(hancut_index_terms('红茶' || i))) FROM range(5000) AS numbers(i)"
    expected = sum(len(hancut.index_terms(f"红茶{number}")) for number in range(5000))
    assert names["db"].execute(sql).fetchone() == (expected,)
