"""An explanation: the findings, and the two ways to show them."""

from hancut.explanation.findings import Findings
from hancut.explanation.picture import draw_page
from hancut.explanation.terminal import draw_tables


class Explanation(Findings):
    """Print it for tables, or write `to_html()` to a file for a picture."""

    def to_html(self) -> str:
        """A page that needs no other file."""
        return draw_page(self)

    def __str__(self) -> str:
        return draw_tables(self)

    def __repr__(self) -> str:
        return f"<Explanation of {self.words!r}>"
