"""Sorts Chinese characters into eight groups by how they stand in words and names."""

from collections import Counter
from itertools import chain

import corpora
import numpy as np
from folds import fold
from labelled import Labelled

GROUPS = 8
ROLES = ["alone", "particle", "first", "inner", "last", "suffix", "surname", "given", "foreign"]
FEWEST_USES = 5


def roles_of(word: str, tag: str) -> list[str]:
    if len(word) == 1:
        return ["alone" if tag[0] in "nva" else "particle"]
    if tag == "nr":
        return (
            ["foreign"] * len(word) if len(word) > 3 else ["surname", *["given"] * (len(word) - 1)]
        )
    return ["first", *["inner"] * (len(word) - 2), "suffix" if len(word) == 3 else "last"]


def character_groups(lines: list[Labelled]) -> tuple[str, ...]:
    """k-means on the square roots of each character's shares of the roles."""
    counts: dict[str, np.ndarray] = {}
    for (word, tag), times in Counter(token[:2] for token in chain.from_iterable(lines)).items():
        for character, role in zip(fold(word), roles_of(word, tag), strict=True):
            if corpora.HAN.match(character):
                counts.setdefault(character, np.zeros(len(ROLES)))[ROLES.index(role)] += times**0.5
    characters = np.array([c for c, row in counts.items() if row.sum() >= FEWEST_USES])
    rows = np.array([counts[character] for character in characters])
    points, weights = np.sqrt(rows / rows.sum(1, keepdims=True)), np.sqrt(rows.sum(1))
    seeds = [role for role in ROLES if role != "inner"]
    centres = points[[np.argsort(-points[:, ROLES.index(role)] * weights)[0] for role in seeds]]
    for _ in range(30):
        nearest = ((points[:, None] - centres) ** 2).sum(2).argmin(1)
        members = (nearest == np.arange(GROUPS)[:, None]) * weights
        centres = members @ points / members.sum(1, keepdims=True).clip(1e-9)
    return tuple("".join(characters[nearest == group]) for group in range(GROUPS))
