"""Joint word-and-tag F1 beside jieba.posseg, and the speed of `tag` beside rjieba."""

import logging
from collections.abc import Callable, Iterable, Sequence

import jieba.posseg
import rjieba
from coarse_tags import from_ictclas, from_treebank
from corpora import MSR_TRAIN, PEOPLES_DAILY, TESTS, read_texts, texts_of
from harness import compare, data_folder, print_table

import hancut
from hancut import Sentence
from hancut.evaluation import score

Tagger = Callable[[str], Iterable[tuple[str, str]]]
Reduce = Callable[[str], str]


def joint_f1(tag: Tagger, gold: Sequence[Sentence], of_gold: Reduce, of_output: Reduce) -> float:
    pairs = []
    for sentence in gold:
        words, tags = zip(*tag("".join(sentence.words)), strict=True)
        expected = sentence._replace(tags=list(map(of_gold, sentence.tags)))
        pairs.append((expected, Sentence(list(words), list(map(of_output, tags)))))
    return 100 * score(pairs).tagging.f1


def main() -> None:
    data = data_folder(__doc__)
    news = hancut.read_corpus(data / PEOPLES_DAILY)
    novel = hancut.read_corpus(data / TESTS["ZhuXian"])
    jieba.setLogLevel(logging.ERROR)
    seg = hancut.Segmenter()
    taggers = {"hancut": seg.tag, "jieba.posseg": jieba.posseg.cut}
    tests = {
        "ZhuXian": (novel, from_treebank),
        "People's Daily, last 1,500 lines": (news[-1500:], from_ictclas),
    }
    rows = [
        [f"{name}: coarse classes", *(joint_f1(t, *test, from_ictclas) for t in taggers.values())]
        for name, test in tests.items()
    ]
    split = len(news) * 9 // 10
    own = hancut.Segmenter(hancut.train(news[:split], pos=True))
    name = "People's Daily, last 10%: all tags, trained on the rest"
    rows.append([name, joint_f1(own.tag, news[split:], str, str), ""])
    print_table(["joint F1", *taggers], rows)

    texts = {"tag, news": read_texts(data / MSR_TRAIN), "tag, novel": texts_of(novel)}
    compare({name: (seg.tag, rjieba.tag, lines) for name, lines in texts.items()}, "rjieba", 9)


if __name__ == "__main__":
    main()
