"""Small conversions between words and sentences."""

from hancut.sentence import Sentence


def sentence_from_pairs(pairs: list[tuple[str, str]]) -> Sentence:
    """A sentence of (word, tag) pairs. Whitespace always parts words, so none is kept in one."""
    pairs = [(part, tag) for word, tag in pairs for part in word.split()]
    tags = [tag for _, tag in pairs]
    return Sentence([word for word, _ in pairs], tags if any(tags) else None)
