"""Finds the words of an unlabelled text that a model lacks."""

from hancut.discovery.ranking import NewWord, discover

__all__ = ["NewWord", "discover"]
