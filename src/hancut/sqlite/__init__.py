"""Full-text search with SQLite's FTS5, through APSW."""

try:
    import apsw  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("hancut.sqlite needs APSW: pip install 'hancut[sqlite]'") from error

from hancut.sqlite.queries import LONGEST_QUERY, match_query, search
from hancut.sqlite.tokenizer import register

__all__ = ["LONGEST_QUERY", "match_query", "register", "search"]
