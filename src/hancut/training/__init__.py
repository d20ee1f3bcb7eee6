"""Turns a segmented corpus into a Model."""

from hancut.training.api import METHODS, train
from hancut.training.entities import train_entities

__all__ = ["METHODS", "train", "train_entities"]
