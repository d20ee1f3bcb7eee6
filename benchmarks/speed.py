"""Against rjieba on one thread: words, tags and entities by kind of text; start-up; user words."""

import random
import statistics
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

import rjieba
from corpora import LEXICONS, PEOPLES_DAILY, read_tests, read_texts, texts_of
from harness import Job, call_each, compare, data_folder, print_table, race

import hancut
from hancut.files.text import read_lines
from hancut.wordlist import read_word_list

ZHUXIAN_TRAINING = "research/zhuxian-train.txt"
FIRST_RESULT = """
import time
started = time.perf_counter()
import {0}
{0}.cut("我爱北京天安门")
seconds = time.perf_counter() - started
status = dict(line.split(":") for line in open("/proc/self/status"))
print(seconds * 1000, int(status["VmHWM"].split()[0]) / 1024)
"""


def throughput(data: Path) -> None:
    tests = read_tests(data)
    news = texts_of(tests["PKU"] + tests["MSR"])
    joined = "".join(news)
    daily = "".join(read_texts(data / PEOPLES_DAILY))
    moztw = "open/text/sentences-moztw-traditional.txt.gz"
    searches = ("research/queries-ecom.txt.gz", "research/weibo-hot-searches.txt.gz")
    inputs = {
        "News": news,
        "Fiction": texts_of(tests["ZhuXian"])
        + texts_of(hancut.read_corpus(data / ZHUXIAN_TRAINING)),
        "Technical text": list(read_lines(data / "open/text/manual-python.txt.gz"))[-10_000:],
        "Short traditional lines": list(read_lines(data / moztw)),
        "10-character queries": [joined[i : i + 10] for i in range(0, len(joined), 10)],
        "Real search queries": [line for name in searches for line in read_lines(data / name)],
        "One string of 10 million": [(daily * 6)[:10_000_000]],
    }
    compare({name: (hancut.cut, rjieba.cut, texts) for name, texts in inputs.items()}, "rjieba", 9)

    coarse = hancut.Segmenter(coarse=True)
    calls = {
        "Coarse cut": (coarse.cut, rjieba.cut),
        "tag": (hancut.tag, rjieba.tag),
        "entities": (hancut.entities, rjieba.tag),
    }
    kinds = ("News", "Fiction", "Real search queries")
    jobs = {
        f"{call}: {kind}": (*pair, inputs[kind]) for call, pair in calls.items() for kind in kinds
    }
    compare(jobs, "rjieba", 7)
    for kind in kinds:
        cutters = {"hancut": hancut.cut, "rjieba": rjieba.cut}
        times = race({name: partial(keep_each, cut, inputs[kind]) for name, cut in cutters.items()})
        print(f"{kind}, keeping every result: {times['rjieba'] / times['hancut']:.2f} times rjieba")


def keep_each(cut: Job, texts: list[str]) -> list[object]:
    """Strings that are kept cannot be recycled."""
    return [cut(text) for text in texts]


def start_up() -> None:
    runs = {"hancut": [], "rjieba": []}
    for _ in range(15):
        for name, results in runs.items():
            output = subprocess.check_output([sys.executable, "-c", FIRST_RESULT.format(name)])
            results.append([float(figure) for figure in output.split()])
    rows = (
        [name, *map(statistics.median, zip(*results, strict=True))]
        for name, results in runs.items()
    )
    print_table(["Import to first result", "ms", "Peak MB"], rows)


def user_words(data: Path) -> None:
    rng = random.Random(0)
    news = texts_of(read_tests(data)["MSR"])
    dictionary = read_word_list(data / LEXICONS[0]).words
    with warnings.catch_warnings(action="ignore"):  # Three of their counts are malformed.
        lists = [read_word_list(path).words for path in data.glob("open/terms/thuocl/*")]
    terms = sorted(set().union(*lists))
    segmenters = {
        "None": hancut.Segmenter(),
        "100,000 domain terms": hancut.Segmenter(user_words=rng.sample(terms, 100_000)),
        "100,000 of jieba's words": hancut.Segmenter(user_words=rng.sample(dictionary, 100_000)),
    }
    times = race({name: call_each(seg.cut, news) for name, seg in segmenters.items()}, 25)
    rows = ([name, seconds / times["None"]] for name, seconds in times.items())
    print_table(["User words", "Relative time to cut"], rows)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words.txt")
        lines = ("".join(rng.sample(dictionary, 2)) + " 10 nz\n" for _ in range(1_000_000))
        path.write_text("".join(lines), "utf-8")
        seconds = race({"load": lambda: hancut.Segmenter(user_words=path)}, 3)["load"]
    print(f"A file of a million user words loads in {seconds:.2f} s")


if __name__ == "__main__":
    folder = data_folder(__doc__)
    throughput(folder)
    start_up()
    user_words(folder)
