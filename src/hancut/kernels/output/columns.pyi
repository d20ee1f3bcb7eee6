from hancut.kernels.decode.decoder import Decoder

def cut_column(
    decoder: Decoder,
    data: memoryview,
    offsets: memoryview,
    first_row: int,
    row_offsets: memoryview,
    word_offsets: memoryview,
    tags: memoryview | None,
) -> int: ...
