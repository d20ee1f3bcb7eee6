"""What `cut`, `tag`, `tokenize` and `entities` share: text or a table goes in, and is added to."""

from hancut.cli._stream.options import (
    delimiter_option,
    filter_options,
    search_option,
    stream_options,
)
from hancut.cli._stream.run import run

__all__ = ["delimiter_option", "filter_options", "run", "search_option", "stream_options"]
