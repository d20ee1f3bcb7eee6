"""Living inside other programs: imports, threads, processes, signals and memory."""

import gc
import multiprocessing
import signal
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

import hancut


def run_python(code, **options):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)


def test_cutting_and_tagging_import_no_library_and_print_nothing():
    code = (
        "import sys; before = set(sys.modules); import hancut; hancut.cut('我'); hancut.tag('我');"
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    result = run_python(code, check=True)
    foreign = set(result.stdout.split()) - sys.stdlib_module_names
    assert {name for name in foreign if "cython" not in name} == {"hancut"}
    assert not result.stderr


def test_eight_threads_cut_while_another_adds_words():
    segmenter = hancut.Segmenter()
    line = "我们去青禾·小馆，吃饭\n"
    before = segmenter.cut(line)
    after = hancut.Segmenter(user_words=["青禾·小馆，"]).cut(line)
    assert before != after
    done = threading.Event()

    def keep_cutting(repeats):
        while not done.is_set():
            assert segmenter.cut(line * repeats) in (before * repeats, after * repeats)

    with ThreadPoolExecutor(8) as pool:
        cutters = [pool.submit(keep_cutting, repeats) for repeats in [1, 2000] * 4]
        try:
            for number in range(20_000):
                segmenter.add_word(f"词{number}")
                (segmenter.add_word if number % 2 else segmenter.remove_word)("青禾·小馆，")
        finally:
            done.set()
    for cutter in cutters:
        cutter.result()
    assert len(segmenter.user_words()) == 20_001


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_other_processes_get_the_model_and_the_user_words(small_model, method):
    segmenter = hancut.Segmenter(small_model, ["爱北京"])
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(segmenter.cut, ["我爱北京天安门"]) == [["我", "爱北京", "天安门"]]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_a_signal_interrupts_a_long_cut():
    segmenter, text, calls = hancut.Segmenter(), "我爱北京天安门" * 3_000_000, []

    def interrupt(*_):
        # Python alone would run the handler once, after the call.
        calls.append(segmenter.cut("北京"))
        if len(calls) == 3:
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    try:
        with pytest.raises(KeyboardInterrupt):
            segmenter.cut(text)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert segmenter.cut("北京") == calls[0]


def test_repeated_calls_keep_no_memory():
    def work():
        for _ in range(5000):
            hancut.tag("我爱北京天安门和Python语言")
            hancut.tokenize("我爱北京天安门和Python语言", tags=True)

    work()
    tracemalloc.start()
    try:
        work()
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 20_000
    finally:
        tracemalloc.stop()
