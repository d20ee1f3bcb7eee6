"""What `cut`, `tag` and `tokenize` share: text or a table goes in, and comes out with its words."""

from hancut.cli._stream.options import delimiter_option, search_option, stream_options
from hancut.cli._stream.run import run

__all__ = ["delimiter_option", "run", "search_option", "stream_options"]
