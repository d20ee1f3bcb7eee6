from collections.abc import Callable, Iterable
from typing import Any

from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.indexing import Indexer

def thread_count(threads: int | None, most: int) -> int: ...
def in_pieces(
    analyse: Callable[[list[str]], list[Any]], texts: Iterable[str], threads: int | None
) -> list[Any]: ...
def analyse_batch(
    decoder: Decoder, texts: Iterable[str], tags: bool, threads: int | None
) -> list[Any]: ...
def index_batch(
    new_indexer: Callable[[], Indexer], texts: Iterable[str], threads: int | None
) -> list[list[str]]: ...
