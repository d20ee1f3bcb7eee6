"""The test sets and lexicons in the data folder, and word scores for any tool."""

from collections.abc import Callable, Iterable
from pathlib import Path

import hancut
from hancut import Sentence
from hancut.evaluation import Evaluation, evaluate_output

TESTS = {
    "PKU": "research/pku-test.txt",
    "MSR": "research/msr-test.txt",
    "CityU": "research/cityu-test.txt",
    "GSDSimp": "open/labelled/gsdsimp-test.conllu",
    "ZhuXian": "research/zhuxian-test.txt",
}
PEOPLES_DAILY = "research/peoples-daily-199801.txt.gz"
MSR_TRAIN = "research/msr-train-part.txt"
ZHUXIAN_TRAIN = "research/zhuxian-train.txt"
LEXICONS = ["open/lexicons/jieba-dict.txt.gz", "open/lexicons/cc-cedict.txt.gz"]


def read_tests(data: Path) -> dict[str, list[Sentence]]:
    return {name: hancut.read_corpus(data / path) for name, path in TESTS.items()}


def texts_of(sentences: Iterable[Sentence]) -> list[str]:
    return ["".join(sentence.words) for sentence in sentences]


def read_texts(path: Path) -> list[str]:
    """The sentences of a corpus, uncut."""
    return texts_of(hancut.read_corpus(path))


def word_scores(output: Iterable[Iterable[str]], gold: list[Sentence]) -> Evaluation:
    return evaluate_output([Sentence(list(words)) for words in output], gold)


def word_f1(cut: Callable[[str], Iterable[str]], gold: list[Sentence]) -> float:
    return 100 * word_scores(map(cut, texts_of(gold)), gold).f1
