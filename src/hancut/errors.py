"""The errors that a user's input can cause. The CLI prints these without a traceback."""


class HancutError(ValueError):
    """Something is wrong with a text, file or setting that the caller supplied."""


class ModelError(HancutError):
    """A model file is damaged, foreign, or from a newer release."""
