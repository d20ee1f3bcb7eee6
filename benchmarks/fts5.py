"""FTS5 with hancut's tokenizer beside SQLite's trigram: ranks, and times at two sizes."""

import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from statistics import fmean

import apsw
from harness import call_each, data_folder, print_table, race
from retrieval import DEPTH, SETS, ndcg, read_collection

import hancut
from hancut.sqlite import match_query, register, search

SIZES = [10_000, 100_000]
SCORED_QUERIES = 300  # of each set
TIMED_QUERIES = 5  # of each set

Ask = Callable[[apsw.Connection, str], list[int]]


def build(tokenizer: str, texts: list[str]) -> apsw.Connection:
    db = apsw.Connection(":memory:")
    register(db)
    db.execute(f"CREATE VIRTUAL TABLE docs USING fts5(body, tokenize = '{tokenizer}')")
    with db:
        db.executemany("INSERT INTO docs(rowid, body) VALUES (?, ?)", enumerate(texts))
    return db


def best(db: apsw.Connection, query: str) -> list[int]:
    sql = f"SELECT rowid FROM docs(?) ORDER BY +rank LIMIT {DEPTH}"
    return [rowid for (rowid,) in db.execute(sql, (query,))]


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def ask_search(db: apsw.Connection, text: str) -> list[int]:
    return [rowid for (rowid,) in search(db, "docs", text, select="rowid", limit=DEPTH)]


def ask_any_word(db: apsw.Connection, text: str) -> list[int]:
    return best(db, match_query(text, any_word=True))


def ask_trigrams(db: apsw.Connection, text: str) -> list[int]:
    return best(db, " OR ".join(quoted(text[at : at + 3]) for at in range(max(1, len(text) - 2))))


def ask_phrase(db: apsw.Connection, text: str) -> list[int]:
    return best(db, quoted(text))


ROUTES: dict[str, tuple[str, Ask]] = {
    "hancut: search": ("hancut", ask_search),
    "hancut: match_query(any_word=True)": ("hancut", ask_any_word),
    "trigram: any trigram": ("trigram", ask_trigrams),
}


def main() -> None:
    data = data_folder(__doc__)
    collections = [read_collection(data, name, SCORED_QUERIES) for name in SETS]
    rows = []
    for route, (tokenizer, ask) in ROUTES.items():
        plain, converted, empty = [], [], []
        for passages, queries, other_script, answers in collections:
            db = build(tokenizer, passages)
            found = [ask(db, query) for query in queries]
            plain.append(ndcg(found, answers))
            converted.append(ndcg([ask(db, query) for query in other_script], answers))
            empty += [not ranking for ranking in found]
        rows.append([route, *plain, fmean(plain), fmean(converted), 100 * fmean(empty)])
    print_table(["nDCG@10", *SETS, "Mean", "In the other script", "% with no row"], rows)

    passages = [text for collection in collections for text in collection.passages]
    sentences = [sentence for passage in passages for sentence in hancut.sentences(passage)]
    questions = [text for collection in collections for text in collection.queries[:TIMED_QUERIES]]
    # A trigram index cannot look up anything shorter.
    words = [word for text in questions for word in hancut.terms(text) if len(word) >= 3]
    rows = []
    for size in SIZES:
        texts = list(islice(cycle(sentences), size))
        for tokenizer, ask in (("hancut", ask_search), ("trigram", ask_trigrams)):
            started = time.perf_counter()
            db = build(tokenizer, texts)
            seconds = time.perf_counter() - started
            megabytes = db.execute("SELECT sum(length(block)) / 1e6 FROM docs_data").get
            jobs = {"word": (ask_phrase, words), "question": (ask, questions)}
            runners = {job: call_each(partial(f, db), asked) for job, (f, asked) in jobs.items()}
            each = [1000 * spent / len(jobs[job][1]) for job, spent in race(runners, 2).items()]
            rows.append([size, tokenizer, seconds, megabytes, *each])
    print_table(["Rows", "Tokenizer", "Indexing, s", "Index, MB", "Word, ms", "Question, ms"], rows)


if __name__ == "__main__":
    main()
