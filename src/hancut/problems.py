"""Collects the faults that a reader steps over, to report them in one warning."""

import warnings

_EXAMPLES_SHOWN = 5
_EXCERPT_LENGTH = 40


class InputWarning(UserWarning):
    """A file was read, but parts of it were malformed."""


def excerpt(text: str) -> str:
    """`text` quoted for a message, and shortened if it is long."""
    return repr(text if len(text) <= _EXCERPT_LENGTH else text[:_EXCERPT_LENGTH] + "...")


class Problems:
    """Counts malformed items and remembers where the first few were."""

    def __init__(self, item: str, source: str = "") -> None:
        self.item = item
        self.source = source
        """The name of the file now being read."""
        self.count = 0
        self.examples: list[str] = []

    def add(self, line: int, text: str, fault: str) -> None:
        self.count += 1
        if len(self.examples) < _EXAMPLES_SHOWN:
            self.examples.append(f"{self.source}, line {line}: {excerpt(text)} {fault}")

    def warn(self) -> None:
        """Issue one `InputWarning`, if anything was wrong, at the reader's caller."""
        if not self.count:
            return
        lines = [f"{self.count:,} malformed {self.item}{'s' * (self.count > 1)}:", *self.examples]
        if unlisted := self.count - len(self.examples):
            lines.append(f"and {unlisted:,} more")
        warnings.warn("\n  ".join(lines), InputWarning, stacklevel=3)
