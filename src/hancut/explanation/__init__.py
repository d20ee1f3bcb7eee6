"""Shows why a text was cut as it was."""

from hancut.explanation.evidence import LONGEST_TEXT, explain
from hancut.explanation.result import Boundary, Cell, Explanation

__all__ = ["LONGEST_TEXT", "Boundary", "Cell", "Explanation", "explain"]
