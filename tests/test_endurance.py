"""Long work stops at Ctrl-C, and repeated work keeps no memory."""

import io
import signal
import subprocess
import sys

import pytest

import hancut
from hancut.discovery import discover

pytest.importorskip("resource", reason="needs POSIX timers and limits")

TEXT = "我爱北京天安门，"
LONG_CALLS = {
    "tag": lambda segmenter, corpus: segmenter.tag(TEXT * 3_000_000),
    "endless word": lambda segmenter, corpus: segmenter.cut("7" * 50_000_000),
    "empty lines": lambda segmenter, corpus: segmenter.cut("\n" * 20_000_000),
    "entities": lambda segmenter, corpus: segmenter.entities(TEXT * 3_000_000),
    "train entities": lambda segmenter, corpus: hancut.train_entities(
        [("我爱北京", [(2, 4, "LOC")])], base=hancut.train(corpus, "hmm"), epochs=10**6
    ),
    "search": lambda segmenter, corpus: segmenter.cut_for_search(TEXT * 3_000_000),
    "train": lambda segmenter, corpus: hancut.train(corpus, epochs=10**6),
    "evaluate": lambda segmenter, corpus: hancut.evaluate(segmenter, corpus * 10_000),
    "discover": lambda segmenter, corpus: discover(segmenter, [TEXT * 100] * 10_000),
    "user words": lambda segmenter, corpus: segmenter.load_user_words(
        io.StringIO("青禾小馆 5 nz\n" * 1_000_000)
    ),
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_a_long_call_is_interrupted_and_leaves_the_segmenter_sound(call, tagged_corpus):
    segmenter, heard = hancut.Segmenter(), []
    expected = segmenter.tag(TEXT)

    def interrupt(*_):
        # A kernel that never listens would let the handler run only once, after the call.
        heard.append(True)
        if len(heard) == 6:
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, 0.005, 0.005)
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[call](segmenter, tagged_corpus)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
    assert segmenter.tag(TEXT) == expected


REPEATED_WORK = """
import hancut
from pathlib import Path

def resident_pages_after(rounds, text="我爱北京天安门和Python语言"):
    for _ in range(rounds):
        segmenter = hancut.Segmenter(coarse=True)
        segmenter.add_word("爱北京", "nz"), segmenter.add_pattern("语言"), segmenter.entities(text)
        segmenter.cut(text), segmenter.tag(text), segmenter.cut_for_search(text)
        segmenter.tokenize(text, tags=True, confidence=True)
        segmenter.remove_word("爱北京")
    return int(Path("/proc/self/statm").read_text().split()[1])

before = resident_pages_after(5000)
print(resident_pages_after(50_000) - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the resident size from /proc")
def test_the_kernels_free_what_they_allocate():
    """tracemalloc does not see malloc. One smallest block lost a round would be 390 pages."""
    growth = subprocess.check_output([sys.executable, "-c", REPEATED_WORK])
    assert int(growth) < 100


ENDLESS_WORD = """
import hancut, resource

text = "7" * 3_000_000
hancut.tag("7" * 100_000)
before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
assert hancut.cut(text) == [text] and len(hancut.tag(text)) == 1
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="counts the peak size in kilobytes")
def test_one_endless_word_takes_little_more_memory_than_its_copy():
    assert int(subprocess.check_output([sys.executable, "-c", ENDLESS_WORD])) < 20_000
