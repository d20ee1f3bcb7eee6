"""Reads entities out of the teacher's scores."""

from collections.abc import Iterator

import numpy as np

LABELS = ("PER", "LOC", "ORG")
ENTITY_STATES = ["O", *(f"{place}-{label}" for label in LABELS for place in "BIES")]

_OPENS = np.array([state[0] in "OBS" for state in ENTITY_STATES])
_CLOSES = np.array([state[0] in "OES" for state in ENTITY_STATES])
_LABEL = np.array([state[2:] for state in ENTITY_STATES])
_MOVES = np.where(
    np.where(_CLOSES[:, None], _OPENS, ~_OPENS & (_LABEL[:, None] == _LABEL)), 0, -np.inf
).astype(np.float32)


def log_probabilities(logits: np.ndarray) -> np.ndarray:
    logits = logits.astype(np.float32)
    return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def best_states(scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Viterbi for sentences laid end to end, all at once."""
    starts = np.cumsum(lengths) - lengths
    best = scores[starts] + np.where(_OPENS, 0, -np.inf).astype(np.float32)
    back = np.zeros(scores.shape, np.int8)
    for step in range(1, lengths.max()):
        going = np.flatnonzero(lengths > step)
        options = best[going, :, None] + _MOVES
        back[starts[going] + step] = options.argmax(1)
        best[going] = options.max(1) + scores[starts[going] + step]
    path = np.zeros(len(scores), np.int8)
    path[starts + lengths - 1] = np.where(_CLOSES, best, -np.inf).argmax(1)
    for step in range(lengths.max() - 1, 0, -1):
        at = starts[lengths > step] + step
        path[at - 1] = back[at, path[at]]
    return path


def spans_in(path: np.ndarray) -> Iterator[tuple[int, int, str]]:
    firsts = np.flatnonzero(_OPENS[path] & (path > 0)).tolist()
    lasts = np.flatnonzero(_CLOSES[path] & (path > 0)).tolist()
    for first, last in zip(firsts, lasts, strict=True):
        yield first, last + 1, ENTITY_STATES[path[first]][2:]
