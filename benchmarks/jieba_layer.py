"""hancut.jieba beside jieba, through the same calls, on lines and articles of news text."""

from operator import attrgetter

import jieba
import jieba.analyse
import jieba.posseg
from corpora import MSR_TRAIN, read_texts
from harness import compare, data_folder

import hancut.jieba

LINES_AN_ARTICLE = 20


def main() -> None:
    jieba.setLogLevel("ERROR")
    lines = read_texts(data_folder(__doc__) / MSR_TRAIN)[:3000]
    articles = [
        "".join(lines[start : start + LINES_AN_ARTICLE])
        for start in range(0, len(lines), LINES_AN_ARTICLE)
    ]
    # jieba tags slowly, so those jobs get less text.
    calls = [
        ("lcut", "lines", lines),
        ("lcut_for_search", "lines", lines),
        ("posseg.lcut", "lines", lines[:1000]),
        ("analyse.extract_tags", "lines", lines),
        ("analyse.extract_tags", "articles", articles),
        ("analyse.textrank", "articles", articles[:50]),
    ]
    jobs = {
        f"{name}, {kind}": (attrgetter(name)(hancut.jieba), attrgetter(name)(jieba), texts)
        for name, kind, texts in calls
    }
    compare(jobs, "jieba", rounds=5)


if __name__ == "__main__":
    main()
