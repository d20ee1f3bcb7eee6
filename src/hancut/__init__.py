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
    from hancut.analysis.keyness import keyness
    from hancut.analysis.sentences import sentences
    from hancut.analysis.terms import load_stop_words
    from hancut.bulk.counting import count, count_by
    from hancut.corpus import read_corpus
    from hancut.evaluation import evaluate, evaluate_entities
    from hancut.idf import IDF
    from hancut.kernels.output.entities import Entity
    from hancut.training import train, train_entities

    chunks = _shared().chunks
    cut = _shared().cut
    cut_arrow = _shared().cut_arrow
    cut_batch = _shared().cut_batch
    cut_for_search = _shared().cut_for_search
    entities = _shared().entities
    entities_arrow = _shared().entities_arrow
    entities_batch = _shared().entities_batch
    explain = _shared().explain
    index_terms = _shared().index_terms
    index_terms_arrow = _shared().index_terms_arrow
    index_terms_batch = _shared().index_terms_batch
    keywords = _shared().keywords
    tag = _shared().tag
    tag_arrow = _shared().tag_arrow
    tag_batch = _shared().tag_batch
    tag_words = _shared().tag_words
    terms = _shared().terms
    tokenize = _shared().tokenize

__all__ = [
    "IDF",
    "Entity",
    "HancutError",
    "Model",
    "ModelError",
    "Segmenter",
    "Sentence",
    "Token",
    "chunks",
    "count",
    "count_by",
    "cut",
    "cut_arrow",
    "cut_batch",
    "cut_for_search",
    "entities",
    "entities_arrow",
    "entities_batch",
    "evaluate",
    "evaluate_entities",
    "explain",
    "index_terms",
    "index_terms_arrow",
    "index_terms_batch",
    "keyness",
    "keywords",
    "load_stop_words",
    "read_corpus",
    "sentences",
    "tag",
    "tag_arrow",
    "tag_batch",
    "tag_words",
    "terms",
    "tokenize",
    "train",
    "train_entities",
]

# Imported on first use, as most need libraries that cutting does not.
_MODULES = {
    "IDF": "idf",
    "Entity": "kernels.output.entities",
    "count": "bulk.counting",
    "count_by": "bulk.counting",
    "evaluate": "evaluation",
    "evaluate_entities": "evaluation",
    "keyness": "analysis.keyness",
    "load_stop_words": "analysis.terms",
    "read_corpus": "corpus",
    "sentences": "analysis.sentences",
    "train": "training",
    "train_entities": "training",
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
