"""A trained model, its file, and what can be read back out of it."""

from hancut.model.model import BUNDLED, DATA_FOLDER, Model

__all__ = ["BUNDLED", "DATA_FOLDER", "Model"]
