"""How rare each word is among documents: the weights that TF-IDF multiplies counts by."""

import math
import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from hancut.errors import HancutError
from hancut.files.versions import file_version
from hancut.kernels.base.folding import fold_word
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.candidates import Candidates
from hancut.model import DATA_FOLDER, Model

BUNDLED_TABLE = Path(DATA_FOLDER, "idf.zlib")
"""Lines of a weight and the folded words that have it. The first has only the unseen weight."""

_UNSEEN = "<unseen>"


class IDF:
    """Inverse document frequencies. `IDF.fit` and `IDF.load` make one; `idf[word]` is a weight."""

    weights: dict[str, float]
    """By folded word: simplified, narrow and in lower case."""
    unseen: float
    """The weight of every other word."""

    def __init__(self, weights: Mapping[str, float], unseen: float | None = None) -> None:
        """Without `unseen`, other words get the median weight, as in jieba."""
        self.weights = {}
        for word, weight in weights.items():
            key = fold_word(word)
            # Of two spellings, the commoner one says more about the word.
            self.weights[key] = min(float(weight), self.weights.get(key, math.inf))
        if unseen is None and not weights:
            raise HancutError("an IDF table needs at least one word")
        self.unseen = sorted(weights.values())[len(weights) // 2] if unseen is None else unseen

    @staticmethod
    def fit(documents: Iterable[str], segmenter: Decoder | None = None) -> "IDF":
        """Weigh each word by ln((1 + documents) / (1 + documents that have it)) + 1."""
        if isinstance(documents, str | os.PathLike):
            raise TypeError("IDF.fit takes a collection of texts, not one text or path")
        segmenter = segmenter or Decoder(Model.load())
        having: Counter[str] = Counter()
        total = 0
        for document in documents:
            having.update(Candidates(segmenter, document, (), None, True).keys)
            total += bool(document.strip())
        if total < 2:
            raise HancutError(f"fitting IDF takes at least two documents, not {total}")
        weights = {word: math.log((1 + total) / (1 + n)) + 1 for word, n in having.most_common()}
        return IDF(weights, math.log(1 + total) + 1)

    @staticmethod
    def load(source: str | os.PathLike[str] = "default", encoding: str | None = None) -> "IDF":
        """Open the bundled table, or a file of `word weight` lines such as `save` writes."""
        if source == "default":
            return _bundled()
        return _from_file(os.fspath(source), encoding, file_version(source))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write `word weight` lines, compressed if the name ends in .gz."""
        from hancut.wordlist.weights import write_weights

        write_weights({_UNSEEN: self.unseen} | self.weights, path)

    def __getitem__(self, word: str) -> float:
        return self.weights.get(fold_word(word), self.unseen)

    def __contains__(self, word: str) -> bool:
        return fold_word(word) in self.weights

    def __iter__(self) -> Iterator[str]:
        return iter(self.weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"<IDF of {len(self):,} words>"


@cache
def _bundled() -> IDF:
    unseen, *lines = zlib.decompress(BUNDLED_TABLE.read_bytes()).decode("utf-16").splitlines()
    table = IDF({}, float(unseen))
    for line in lines:
        weight, *words = line.split(" ")
        table.weights.update(dict.fromkeys(words, float(weight)))
    return table


@lru_cache(maxsize=4)
def _from_file(path: str, encoding: str | None, version: object) -> IDF:
    from hancut.wordlist.weights import read_weights

    weights = read_weights(path, encoding)
    return IDF(weights, weights.pop(_UNSEEN, None))
