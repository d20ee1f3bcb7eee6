"""The rows of weights that name features have, while they are being learnt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hancut.kernels.learn.name_learner import Features
from hancut.kernels.tag.namer import Layout
from hancut.states import STATES
from hancut.training.packing import Numbers


class Rows(NamedTuple):
    """As a model holds them: keys, the row of each, and weights by row, word and lane."""

    keys: Numbers
    numbers: Numbers
    weights: NDArray[np.int8]

    @classmethod
    def empty(cls, span: int, labels: int) -> "Rows":
        none = np.zeros(0, np.uint32)
        return cls(none, none, np.zeros((1, span, Layout.lanes(labels)), np.int8))

    def relabelled(self, sources: Sequence[int | None]) -> "Rows":
        """Give each label the weights of the one numbered in `sources`.

        One without a source starts level with being outside any name, so that it takes none away.
        """
        weights = np.zeros((*self.weights.shape[:2], Layout.lanes(len(sources))), np.int8)
        kept = [Layout.join, Layout.outside] if set(sources) - {None} else [Layout.join]
        weights[:, :, kept] = self.weights[:, :, kept]
        for label, source in enumerate(sources):
            if source is None:
                weights[:, :, _lanes_of(label)] = weights[:, :, [Layout.outside]]
            else:
                weights[:, :, _lanes_of(label)] = self.weights[:, :, _lanes_of(source)]
        return self._replace(weights=weights)

    def compact(self) -> "Rows":
        """Without the keys whose rows are zero, and the rows that no key has."""
        is_used = np.asarray(self.weights.any(axis=(1, 2)))[self.numbers]
        rows, numbers = np.unique(np.append(0, self.numbers[is_used]), return_inverse=True)
        return Rows(self.keys[is_used], numbers[1:].astype(np.uint32), self.weights[rows])


def _lanes_of(label: int) -> slice:
    first = Layout.first_label_lane + len(STATES) * label
    return slice(first, first + len(STATES))


def look_up(keys: Numbers, values: Numbers, wanted: Numbers) -> Numbers:
    """The value of each wanted key, or 0."""
    order = np.argsort(keys)
    keys, values = np.append(keys[order], 0), np.append(values[order], 0)
    places = np.searchsorted(keys[:-1], wanted)
    return np.where(keys[places] == wanted, values[places], 0)


class Hinted(NamedTuple):
    """Keys that share a row of weights for each hint, from 1 up, besides any of their own."""

    keys: Numbers
    hints: Numbers


NO_HINTS = Hinted(np.zeros(0, np.uint32), np.zeros(0, np.int64))


class Learning:
    """A row for each key that a corpus has often enough, starting from those of `base`."""

    def __init__(
        self, keys: NDArray[np.uint32], base: Rows, fewest: int, hinted: Hinted = NO_HINTS
    ) -> None:
        distinct, counts = np.unique(keys, return_counts=True)
        inherited = look_up(base.keys, base.numbers, distinct)
        chosen = np.flatnonzero((distinct != 0) & ((counts >= fewest) | (inherited > 0)))
        chosen = chosen[np.argsort(-counts[chosen], kind="stable")]
        self._base, self._keys, self._hinted = base, distinct[chosen], hinted
        self._is_inherited = inherited[chosen] > 0
        self._shared = int(hinted.hints.max(initial=0)) + 1  # The first is for absent features.
        self._weights = base.weights[np.append(np.zeros(self._shared, int), inherited[chosen])]
        self._lags = np.zeros(self._weights.shape, np.float32)
        rows = self._shared + np.arange(len(chosen), dtype=np.int32)
        columns = [_spread(self._keys, rows, column) for column in keys.T]
        if len(hinted.keys):
            columns.append(_spread(*hinted, keys[:, 0]))
        self._numbers = np.column_stack(columns)

    def features(self, dropout: float) -> Features:
        rows, span, _ = self._weights.shape
        weights, lags = self._weights.reshape(rows, -1), self._lags.reshape(rows, -1)
        return Features(self._numbers, weights, lags, span == Layout.pair_span, dropout)

    def finish(self, clock: float, prune_below: float) -> Rows:
        """The averaged rows, commonest first. A hint's row is added to those of its keys."""
        average = self._weights - self._lags / np.float32(clock)
        shared, own = np.split(average, [self._shared])
        is_kept = self._is_inherited | (np.abs(own).max(axis=(1, 2), initial=0) >= prune_below)
        keys = self._keys[is_kept]
        own = own[is_kept] + shared[look_up(*self._hinted, keys)]
        learnt = np.rint(np.concatenate([shared, own])).clip(-127, 127).astype(np.int8)
        plain = ~np.isin(self._hinted.keys, keys)
        untouched = ~np.isin(self._base.keys, self._keys)
        numbers = [
            self._shared + np.arange(len(keys)),
            self._hinted.hints[plain],
            len(learnt) + self._base.numbers[untouched],
        ]
        return Rows(
            np.concatenate([keys, self._hinted.keys[plain], self._base.keys[untouched]]),
            np.concatenate(numbers),
            np.concatenate([learnt, self._base.weights]),
        ).compact()


def _spread(keys: Numbers, values: Numbers, wanted: Numbers) -> NDArray[np.int32]:
    """`look_up`, for many wanted keys that are few distinct ones."""
    distinct, places = np.unique(wanted, return_inverse=True)
    return np.asarray(look_up(keys, values, distinct), np.int32)[places]
