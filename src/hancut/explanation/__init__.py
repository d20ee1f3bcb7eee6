"""Shows why a text was cut as it was."""

from hancut.explanation.evidence import LONGEST_TEXT, explain
from hancut.explanation.findings import Boundary, Cell, Dispute, Join
from hancut.explanation.result import Explanation

__all__ = ["LONGEST_TEXT", "Boundary", "Cell", "Dispute", "Explanation", "Join", "explain"]
