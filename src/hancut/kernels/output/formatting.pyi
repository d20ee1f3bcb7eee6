from enum import IntEnum

from hancut.kernels.output.selection import Selection

class Style(IntEnum):
    JOINED = 0
    ARRAY = 1
    TOKENS = 2
    RECORD = 3

def format_lines(selection: Selection, block: str, style: Style, delimiter: str) -> bytes: ...
def format_texts(
    selection: Selection, texts: list[str], style: Style, delimiter: str
) -> list[bytes]: ...
