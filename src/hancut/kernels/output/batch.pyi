from collections.abc import Iterable
from typing import Any

from hancut.kernels.decode.decoder import Decoder

def thread_count(threads: int | None, most: int) -> int: ...
def analyse_batch(
    decoder: Decoder, texts: Iterable[str], tags: bool, threads: int | None
) -> list[Any]: ...
