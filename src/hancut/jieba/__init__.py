"""jieba's interface over hancut: `import hancut.jieba as jieba`.

>>> lcut("我爱北京")
['我', '爱', '北京']
"""

import logging
import re
import sys
import warnings
from importlib import import_module
from typing import Any

from hancut.jieba.tokenizer import USER_DICT_LINE, Tokenizer, refuse_paddle, strdecode

__all__ = [
    "Tokenizer",
    "add_word",
    "cut",
    "cut_for_search",
    "del_word",
    "disable_parallel",
    "dt",
    "enable_paddle",
    "enable_parallel",
    "get_FREQ",
    "get_dict_file",
    "initialize",
    "install",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "setLogLevel",
    "set_dictionary",
    "strdecode",
    "suggest_freq",
    "tokenize",
]

__version__ = "0.42.1"
"""The release of jieba whose interface this is."""

DEFAULT_DICT = None
DEFAULT_DICT_NAME = "dict.txt"  # Sphinx loads this file if it exists; the model makes it needless.

re_userdict = USER_DICT_LINE
"""Assign another pattern of three groups (word, count, tag) for `load_userdict` to use."""
re_han_default = re.compile(r"(.+)", re.DOTALL)
"""Where jieba lets words match. People widen it; here they match everywhere already."""

default_logger = logging.getLogger("jieba")
pool = None

dt = Tokenizer()
add_word = dt.add_word
calc = dt.calc
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
get_DAG = dt.get_DAG
get_FREQ = dt.get_FREQ
get_dict_file = dt.get_dict_file
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize
user_word_tag_tab = dt.user_word_tag_tab

# jieba's modules, and the ones here that stand for them.
_MODULES = {
    "jieba": "hancut.jieba",
    "jieba.posseg": "hancut.jieba.posseg",
    "jieba.analyse": "hancut.jieba.analyse",
    "jieba.analyse.textrank": "hancut.jieba.analyse",
    "jieba.analyse.tfidf": "hancut.jieba.analyse",
}


def install() -> None:
    """Make `import jieba` give this module everywhere in this process, installed or not."""
    if sys.modules.get("jieba") not in (None, sys.modules[__name__]):
        warnings.warn(
            "jieba was imported before install(), and modules that imported it still use it",
            stacklevel=2,
        )
        for name in [name for name in sys.modules if name.startswith("jieba.")]:
            del sys.modules[name]
    sys.modules.update({name: import_module(ours) for name, ours in _MODULES.items()})


def setLogLevel(log_level: int | str) -> None:
    """Accepted, though nothing is ever logged."""
    default_logger.setLevel(log_level)


def enable_parallel(processnum: int | None = None) -> None:
    """Accepted, though no processes start. `Segmenter.cut_batch` uses several cores."""


def disable_parallel() -> None:
    """Accepted, though there are no processes to stop."""


def enable_paddle() -> None:
    refuse_paddle()


def __getattr__(name: str) -> Any:
    if name not in ("analyse", "posseg"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
