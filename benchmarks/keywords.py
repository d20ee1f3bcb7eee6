"""Keywords beside jieba: F1 of the top five on unseen abstracts, and speed. Then coarse words."""

import runpy
from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from itertools import accumulate, islice, pairwise
from pathlib import Path

import jieba
import jieba.analyse
from corpora import TESTS, texts_of, word_scores
from harness import compare, print_table
from peers import parse_systems, run_apart

import hancut
import hancut.jieba.analyse
from hancut.files.text import read_lines

RECIPE = runpy.run_path(str(Path(__file__).parent.parent / "recipe" / "keywords.py"))
TOP = RECIPE["TOP"]
CUTTERS = {
    "hancut": lambda: hancut.Segmenter(coarse=True).cut,
    "hancut-fine": lambda: hancut.cut,
    "jieba": lambda: jieba.cut,
}


def ranking(abstracts: list) -> None:
    def hancut_by(method: str, text: str) -> dict[str, float]:
        return dict(hancut.keywords(text, TOP, method=method))

    # The bundled ranker has seen these abstracts, so rankers that have not are fitted the same way.
    cues = RECIPE["choose_cues"](abstracts)
    rankers = RECIPE["held_out_rankers"](
        RECIPE["examples_of"](abstracts, cues, [RECIPE["FULL"]]), cues
    )
    rows = [["hancut (cross-validated)", RECIPE["held_out_f1"](abstracts, rankers)]]
    for name, find in {
        "hancut, tfidf": partial(hancut_by, "tfidf"),
        "hancut, textrank": partial(hancut_by, "textrank"),
        "hancut.jieba's extract_tags": partial(hancut.jieba.analyse.extract_tags, topK=TOP),
        "jieba's extract_tags": partial(jieba.analyse.extract_tags, topK=TOP),
    }.items():
        rows.append([name, RECIPE["f1"]((find(text) for text, _ in abstracts), abstracts)])
    print_table(["Keywords", f"F1 of the top {TOP}"], rows)


def speed(data: Path, abstracts: list[str]) -> None:
    reviews = list(islice(read_lines(data / "open/text/reviews-asap.txt.gz"), 300))
    news = list(islice(read_lines(data / "open/text/news-uhgeval.txt.gz"), 1000))
    ours, theirs = partial(hancut.keywords, top=TOP), partial(jieba.analyse.extract_tags, topK=TOP)
    layer = partial(hancut.jieba.analyse.extract_tags, topK=TOP)
    jobs = {
        "keywords, abstracts": (ours, theirs, abstracts),
        "keywords, reviews": (ours, theirs, reviews),
        "keywords, news as one text": (ours, theirs, ["\n".join(news)]),
        "hancut.jieba's extract_tags, abstracts": (layer, theirs, abstracts),
    }
    compare(jobs, "jieba", rounds=3)


def cut_all(system: str, texts: list[str], options: Namespace) -> Iterable[Iterable[str]]:
    if system == "lac":
        return run_apart(options.lac, "lac_words", texts)[0]
    return map(CUTTERS[system](), texts)


def share_whole(abstracts: list, output: Iterable[Iterable[str]]) -> float:
    """Of the keywords of three or four characters, those that are one word where first met."""
    whole = []
    for (text, keywords), words in zip(abstracts, output, strict=True):
        spans = set(pairwise(accumulate(map(len, words), initial=0)))
        starts = {word: text.index(word) for word in keywords if 3 <= len(word) <= 4}
        whole += [(start, start + len(word)) in spans for word, start in starts.items()]
    return 100 * sum(whole) / len(whole)


def coarse_words(abstracts: list, options: Namespace) -> None:
    gold = hancut.read_corpus(options.data / TESTS["MSR"])
    texts = texts_of(gold) + [text for text, _ in abstracts]
    rows = []
    for system in options.systems:
        output = iter(cut_all(system, texts, options))
        scores = word_scores(islice(output, len(gold)), gold)
        rows.append([system, 100 * scores.f1, scores.crossing, share_whole(abstracts, output)])
    print_table(["Coarse words", "MSR F1", "Crossing per 1,000", "Keywords whole, %"], rows)


def main() -> None:
    options = parse_systems(__doc__, CUTTERS, apart=["lac"])
    abstracts = RECIPE["read_abstracts"](options.data)
    ranking(abstracts)
    speed(options.data, [text for text, _ in abstracts])
    coarse_words(abstracts, options)


if __name__ == "__main__":
    main()
