"""Joint word-and-tag F1 beside jieba.posseg, and the speed of `tag` beside rjieba."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence

import jieba.posseg
import rjieba
from coarse_tags import from_ictclas, from_treebank
from harness import data_folder, print_table, race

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
    research = data_folder(__doc__) / "research"
    news = hancut.read_corpus(next(research.glob("peoples-daily-199801*")))
    novel = hancut.read_corpus(research / "zhuxian-test.txt")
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

    texts = {"news": hancut.read_corpus(research / "msr-train-part.txt"), "novel": novel}
    rows = []
    for name, sentences in texts.items():
        lines = ["".join(sentence.words) for sentence in sentences]
        runners = {
            tool: lambda tag=tag, lines=lines: deque(map(tag, lines), 0)
            for tool, tag in {"hancut": seg.tag, "rjieba": rjieba.tag}.items()
        }
        ours, theirs = (sum(map(len, lines)) / 1e6 / best for best in race(runners, 9).values())
        rows.append([name, ours, theirs, ours / theirs])
    print_table(["tag, one call a line", "hancut, M chars/s", "rjieba, M chars/s", "ratio"], rows)


if __name__ == "__main__":
    main()
