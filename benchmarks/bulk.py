"""Columns and batches against loops, and the commands against jieba and on one and two threads.

MEGABYTES=100,1000 in the environment sets the sizes of the large files.
"""

import csv
import json
import os
import tempfile
from functools import partial
from pathlib import Path

import pyarrow as pa
import rjieba
from corpora import PEOPLES_DAILY, read_texts
from harness import call_each, data_folder, print_table, race, run_module

import hancut
from hancut.bulk.batch import cut_batch
from hancut.files.text import read_lines
from hancut.threads import usable_cores

MEGABYTES = [int(size) for size in os.environ.get("MEGABYTES", "100").split(",")]
JIEBA_MEGABYTES = 2
OPTIONS = [
    "cut lines.txt",
    "cut lines.txt --coarse",
    "cut lines.txt --stop-words default",
    "tag lines.txt --universal",
    "tag words.txt --already-cut",
    "tokenize lines.txt --confidence",
    "entities lines.txt",
    "cut table.csv --column text",
    "cut table.jsonl --column text",
]


def columns(texts: list[str]) -> None:
    segmenter, column = hancut.Segmenter(), pa.array(texts)
    functions = {
        "cut_arrow": segmenter.cut_arrow,
        "coarse cut_arrow": hancut.Segmenter(coarse=True).cut_arrow,
        "tag_arrow": segmenter.tag_arrow,
        "entities_arrow": segmenter.entities_arrow,
    }
    runners = {"rjieba.cut in a loop": call_each(rjieba.cut, texts)}
    for name, function in functions.items():
        runners[f"{name}, 1 thread"] = partial(function, column, 1)
        runners[f"{name}, 2 threads"] = partial(function, column, 2)
    runners["entities_batch, 1 thread"] = partial(segmenter.entities_batch, texts, 1)
    runners["entities_batch, 2 threads"] = partial(segmenter.entities_batch, texts, 2)
    seconds = race(runners, rounds=3)
    peer, size = seconds["rjieba.cut in a loop"], sum(map(len, texts)) / 1e6
    print_table(
        ["News", "M characters/s", "Against rjieba.cut", "Against 1 thread"],
        (
            [
                name,
                size / taken,
                peer / taken,
                seconds[name.replace("2 threads", "1 thread")] / taken,
            ]
            for name, taken in seconds.items()
        ),
    )


def batch_gains(texts: list[str], repeats: int) -> list[float]:
    segmenter, batches = hancut.Segmenter(), [texts] * repeats
    loop, *others = race(
        {
            "loop": call_each(lambda b: [segmenter.cut(text) for text in b], batches),
            "one": call_each(lambda b: cut_batch(segmenter, b, 1), batches),
            "all": call_each(lambda b: cut_batch(segmenter, b), batches),
        }
    ).values()
    return [loop / seconds for seconds in others]


def batches(news: list[str], chat: list[str]) -> None:
    tiny = [text[:2] for text in chat]
    cases = {
        f"{len(news):,} news paragraphs": (news, 1),
        f"{len(chat):,} chat lines": (chat, 5),
        f"{len(tiny):,} texts of 2 characters": (tiny, 10),
        "10 chat lines": (chat[:10], 5000),
        "1 text of 2 characters": (tiny[:1], 50_000),
    }
    print_table(
        ["cut_batch against a loop", "1 thread", f"{usable_cores()} cores"],
        ([name, *batch_gains(*case)] for name, case in cases.items()),
    )


def run_on(text: bytes, megabytes: int, *command: str) -> tuple[float, float]:
    """Return MB a second, start-up included, and peak MB, on a file that repeats `text`."""
    copies, rest = divmod(megabytes * 10**6, len(text))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        with path.open("wb") as file:
            file.writelines([text] * copies + [text[: text.rfind(b"\n", 0, rest) + 1]])
        seconds, peak = run_module(*command, path)
        return path.stat().st_size / 1e6 / seconds, peak


def command_line(texts: list[str]) -> None:
    text = "".join(f"{line}\n" for line in texts).encode()
    run_on(text, 0, "jieba")  # builds its cache
    # Its start-up would be nothing on a large file, so it is taken out of the time on a slice.
    short, long = (size / run_on(text, size, "jieba")[0] for size in (1, 1 + JIEBA_MEGABYTES))
    peer = JIEBA_MEGABYTES / (long - short)
    rows = [[f"python -m jieba, {JIEBA_MEGABYTES} MB", peer, 1.0, ""]]
    for command, size in [*(("cut", size) for size in MEGABYTES), ("tag", MEGABYTES[0])]:
        speed, peak = run_on(text, size, "hancut", command)
        rows.append([f"hancut {command}, {size:,} MB", speed, speed / peer, peak])
    print_table([f"{usable_cores()} cores", "MB/s", "Against jieba", "Peak MB"], rows)


def second_thread(texts: list[str]) -> None:
    """Start-up, which is timed on a file of one line, is left out."""
    rows = []
    with tempfile.TemporaryDirectory() as large, tempfile.TemporaryDirectory() as small:
        write_inputs(Path(large), texts)
        write_inputs(Path(small), texts[:1])
        for options in OPTIONS:
            command, name, *rest = options.split()
            start_up, one, two = (
                min(
                    run_module("hancut", command, Path(folder, name), *rest, "-j", threads)[0]
                    for _ in range(2)
                )
                for folder, threads in [(small, "1"), (large, "1"), (large, "2")]
            )
            size = Path(large, name).stat().st_size / 1e6
            speeds = [size / (seconds - start_up) for seconds in (one, two)]
            rows.append([options, *speeds, speeds[1] / speeds[0]])
    print_table(["hancut", "MB/s, 1 thread", "MB/s, 2 threads", "Ratio"], rows)


def write_inputs(folder: Path, texts: list[str]) -> None:
    files = {
        "lines.txt": texts,
        "words.txt": map(" ".join, hancut.cut_batch(texts)),
        "table.jsonl": (json.dumps({"text": text}, ensure_ascii=False) for text in texts),
    }
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines), "utf-8")
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def main() -> None:
    data = data_folder(__doc__)
    news = read_texts(data / PEOPLES_DAILY)
    columns(news * 2)
    batches(news, list(read_lines(data / "open/text/chat-lccc.txt.gz")))
    command_line(news)
    second_thread(news * 5)


if __name__ == "__main__":
    main()
