import gc
import itertools
import signal
import threading

import pytest

from hancut import HancutError
from hancut.bulk.batch import cut_batch, tag_batch


@pytest.mark.parametrize("threads", [None, 1, 3])
@pytest.mark.parametrize("copies", [0, 1, 100])
def test_a_batch_equals_a_loop(segmenter, awkward, threads, copies):
    texts = [f"{text}{n or ''}" for n in range(copies) for text in [*awkward, "\ud800"]]
    assert cut_batch(segmenter, iter(texts), threads) == [segmenter.cut(text) for text in texts]
    assert tag_batch(segmenter, texts, threads) == [segmenter.tag(text) for text in texts]


def test_a_small_batch_starts_no_thread(segmenter, monkeypatch):
    monkeypatch.delattr(threading, "Thread")
    assert len(cut_batch(segmenter, ["我爱北京"] * 5000, threads=8)) == 5000


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("我爱北京", "not one str"),
        (["我", None], "item 1 .* not None"),
        (["我"] * 9000 + [float("nan")], "item 9000 .* not NaN"),
    ],
)
def test_what_is_not_a_batch_of_texts(segmenter, texts, message):
    with pytest.raises(TypeError, match=message):
        cut_batch(segmenter, texts)


def test_bad_thread_counts(segmenter):
    with pytest.raises(HancutError, match="1 or more"):
        cut_batch(segmenter, [], 0)
    with pytest.raises(TypeError):
        cut_batch(segmenter, [], 1.5)


def test_the_garbage_collector_is_left_as_it_was(segmenter):
    for switch, expected in [(gc.disable, False), (gc.enable, True)]:
        switch()
        cut_batch(segmenter, ["我"])
        assert gc.isenabled() == expected


def test_words_may_be_added_meanwhile(segmenter):
    done = threading.Event()

    def add_words():
        for number in itertools.takewhile(lambda _: not done.wait(0.0005), itertools.count()):
            segmenter.add_word(f"词{number}", f"tag{number}")
            segmenter.add_word("京天", "new", force=True)
            segmenter.remove_word("京天")

    text = "我爱北京天安门" * 10
    allowed = [segmenter.tag(text)]
    segmenter.add_word("京天", "new", force=True)
    allowed.append(segmenter.tag(text))
    adder = threading.Thread(target=add_words)
    adder.start()
    try:
        results = tag_batch(segmenter, [text] * 10_000, threads=4)
    finally:
        done.set()
        adder.join()
    assert all(result in allowed for result in results)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
@pytest.mark.parametrize("threads", [1, 2])
def test_a_signal_stops_a_batch(segmenter, threads):
    texts = ["a" * 1_000_000] * 2000  # many seconds of work
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1)
    try:
        with pytest.raises(KeyboardInterrupt):
            cut_batch(segmenter, texts, threads)
    finally:
        signal.signal(signal.SIGVTALRM, previous)
