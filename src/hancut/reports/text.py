"""Makes users' text safe to show."""

from collections.abc import Iterable

_JOINER = "\u200d"


def printable(text: str) -> str:
    """Spell out what would be unseen or would act on a terminal, such as controls."""
    return "".join(
        character
        if character.isprintable() or (character == _JOINER and len(text) > 1)
        else character.encode("unicode_escape").decode()
        for character in text
    )


def visible(text: str) -> str:
    return printable(text.replace(" ", "␣"))


def spaced(words: Iterable[str]) -> str:
    return " / ".join(map(visible, words))
