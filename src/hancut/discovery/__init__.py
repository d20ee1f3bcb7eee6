"""Finds the names and terms of unlabelled text, and adapts a segmenter to them."""

from hancut.discovery.adapting import adapt
from hancut.discovery.ranking import NewWord, discover

__all__ = ["NewWord", "adapt", "discover"]
