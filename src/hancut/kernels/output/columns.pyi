from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.output.entities import Rule
from hancut.kernels.output.indexing import Indexer

def cut_column(
    decoder: Decoder,
    data: memoryview,
    offsets: memoryview,
    first_row: int,
    row_offsets: memoryview,
    word_offsets: memoryview,
    tags: memoryview | None,
) -> int: ...
def entity_column(
    decoder: Decoder,
    rule: Rule,
    data: memoryview,
    offsets: memoryview,
    first_row: int,
    row_offsets: memoryview,
) -> tuple[tuple[str, ...], list[bytearray]]: ...
def index_column(
    indexer: Indexer,
    data: memoryview,
    offsets: memoryview,
    first_row: int,
    row_offsets: memoryview,
) -> tuple[bytes, bytes]: ...
