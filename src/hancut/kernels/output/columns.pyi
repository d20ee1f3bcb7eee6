from hancut.kernels.decode.decoder import Decoder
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
def index_column(
    indexer: Indexer,
    data: memoryview,
    offsets: memoryview,
    first_row: int,
    row_offsets: memoryview,
) -> tuple[bytes, bytes]: ...
