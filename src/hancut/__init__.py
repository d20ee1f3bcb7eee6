"""Cut Chinese text into words and tag them.

`cut`, `tag` and the other functions of that kind are the methods of one `Segmenter` with the
default model, which is loaded when the first of them is used.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from hancut.errors import HancutError, ModelError
from hancut.kernels.tokens import Token
from hancut.model import Model
from hancut.segmenter import Segmenter
from hancut.sentence import Sentence

_shared = cache(Segmenter)

if TYPE_CHECKING:
    from hancut.analysis.terms import load_stop_words
    from hancut.corpus import read_corpus
    from hancut.evaluation import evaluate
    from hancut.idf import IDF
    from hancut.training import train

    cut = _shared().cut
    cut_arrow = _shared().cut_arrow
    cut_batch = _shared().cut_batch
    cut_for_search = _shared().cut_for_search
    explain = _shared().explain
    keywords = _shared().keywords
    tag = _shared().tag
    tag_arrow = _shared().tag_arrow
    tag_batch = _shared().tag_batch
    tag_words = _shared().tag_words
    terms = _shared().terms
    tokenize = _shared().tokenize

__all__ = [
    "IDF",
    "HancutError",
    "Model",
    "ModelError",
    "Segmenter",
    "Sentence",
    "Token",
    "cut",
    "cut_arrow",
    "cut_batch",
    "cut_for_search",
    "evaluate",
    "explain",
    "keywords",
    "load_stop_words",
    "read_corpus",
    "tag",
    "tag_arrow",
    "tag_batch",
    "tag_words",
    "terms",
    "tokenize",
    "train",
]

# Imported on first use, as most need libraries that cutting does not.
_MODULES = {
    "IDF": "idf",
    "evaluate": "evaluation",
    "load_stop_words": "analysis.terms",
    "read_corpus": "corpus",
    "train": "training",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("hancut")
    if name not in __all__:
        raise AttributeError(f"module 'hancut' has no attribute {name!r}")
    owner = import_module(f"hancut.{_MODULES[name]}") if name in _MODULES else _shared()
    return globals().setdefault(name, getattr(owner, name))


def __dir__() -> list[str]:
    return __all__
