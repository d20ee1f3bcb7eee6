"""Cut Chinese text into words and tag them.

>>> cut("我爱北京天安门")
['我', '爱', '北京', '天安门']
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hancut.errors import HancutError, ModelError
from hancut.kernels.tokens import Token
from hancut.model import Model
from hancut.segmenter import Segmenter
from hancut.sentence import Sentence

if TYPE_CHECKING:
    from hancut.corpus import read_corpus
    from hancut.evaluation import evaluate
    from hancut.training import train

__all__ = [
    "HancutError",
    "Model",
    "ModelError",
    "Segmenter",
    "Sentence",
    "Token",
    "cut",
    "cut_for_search",
    "evaluate",
    "read_corpus",
    "tag",
    "tokenize",
    "train",
]

# These need NumPy or other libraries that cutting does not.
_LAZY = {"evaluate": "evaluation", "read_corpus": "corpus", "train": "training"}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'hancut' has no attribute {name!r}")
    return getattr(import_module(f"hancut.{_LAZY[name]}"), name)


@cache
def _shared() -> Segmenter:
    return Segmenter()


def cut(text: str) -> list[str]:
    """Return the words of `text`. Joined together they are `text`, whitespace included."""
    return _shared().cut(text)


def tag(text: str) -> list[tuple[str, str]]:
    """Return the words of `cut` as (word, tag) pairs."""
    return _shared().tag(text)


def cut_for_search(text: str) -> list[str]:
    """Return the words of `cut`, each after the known words inside it."""
    return _shared().cut_for_search(text)


def tokenize(
    text: str, *, tags: bool = False, confidence: bool = False, search: bool = False
) -> list[Token]:
    """Return the words of `cut`, or with `search` of `cut_for_search`, with their offsets."""
    return _shared().tokenize(text, tags=tags, confidence=confidence, search=search)
