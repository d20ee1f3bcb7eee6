"""Turns a segmented corpus into a Model."""

from hancut.training.api import METHODS, train

__all__ = ["METHODS", "train"]
