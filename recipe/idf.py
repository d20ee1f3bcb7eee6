"""Write the bundled IDF table: python idf.py DATA, where DATA holds open/.

The weights are those of jieba's table, folded to one script. That table has no Latin words, and
lacks the fine and coarse words that jieba cuts differently, so those are estimated from the open
texts.
"""

import math
import statistics
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from hancut import Segmenter
from hancut.files.text import read_lines
from hancut.idf import BUNDLED_TABLE, IDF

# No genre's own terms (function, court, tomato) may pass for common words, so each gets one vote.
GENRES = ("abstracts", "chat", "dialogue", "law", "manual", "news", "recipes", "reviews", "wiki")
DOCUMENT_LENGTH = 300
MOST_DOCUMENTS = 4000
FEWEST_GENRES = 3


def documents(folder: Path, genre: str) -> Iterator[str]:
    document = ""
    for path in sorted(folder.glob(f"{genre}*")):
        for line in read_lines(path):
            document += line + "\n"
            if len(document) >= DOCUMENT_LENGTH:
                yield document
                document = ""


def estimate(folder: Path, segmenter: Segmenter) -> dict[str, float]:
    """The weight of each word that several genres use, from its mean share of their documents."""
    shares = defaultdict(list)
    for genre in GENRES:
        texts = list(documents(folder, genre))
        texts = texts[:: len(texts) // MOST_DOCUMENTS + 1]
        table = IDF.fit(texts, segmenter)
        for word, weight in table.weights.items():
            shares[word].append(round(math.exp(table.unseen - weight) - 1) / len(texts))
    # Leaving out the genre that likes a word best keeps its own terms rare.
    return {
        word: -math.log((sum(found) - max(found)) / (len(GENRES) - 1))
        for word, found in shares.items()
        if len(found) >= FEWEST_GENRES
    }


def main(data: Path) -> None:
    base = IDF.load(data / "open/lexicons/jieba-idf.txt.gz")
    texts = data / "open/text"
    estimates = estimate(texts, Segmenter(coarse=True)) | estimate(texts, Segmenter())
    shift = statistics.median(base[word] - estimates[word] for word in estimates if word in base)
    weights = {word: weight + shift for word, weight in estimates.items()} | base.weights
    groups = defaultdict(list)
    for word, weight in weights.items():
        # A word rarer than the median loses little by counting as unseen, which halves the table.
        if weight < base.unseen and len(word) > 1 and word.split() == [word]:
            groups[f"{weight:.2f}" if weight < 8 else f"{weight:.1f}"].append(word)
    lines = [" ".join([weight, *sorted(groups[weight])]) for weight in sorted(groups, key=float)]
    text = "\n".join([f"{base.unseen:.2f}", *lines])
    BUNDLED_TABLE.write_bytes(zlib.compress(text.encode("utf-16"), 9))
    added = sum(word not in base for words in groups.values() for word in words)
    print(f"{sum(map(len, groups.values())):,} words, {added:,} estimated (shifted by {shift:.2f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
