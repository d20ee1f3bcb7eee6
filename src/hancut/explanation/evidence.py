"""Works out what decided each boundary, by comparing the chosen path with its best rival there."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, groupby, pairwise

import numpy as np

from hancut.errors import HancutError
from hancut.evaluation import word_spans
from hancut.explanation.findings import Boundary, Cause, Cell
from hancut.explanation.result import Explanation
from hancut.explanation.trellis import Trellis, legal_moves
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.decode.inspection import inspect_lattice
from hancut.kernels.decode.posteriors import cut_probabilities, word_confidences
from hancut.kernels.output.entities import fine_words
from hancut.model import Model
from hancut.model.state_scores import joint_scores, move_scores
from hancut.states import STATES, ends_word, position, states_of

LONGEST_TEXT = 1000


def explain(segmenter: Decoder, text: str) -> Explanation:
    """Show the lattice of `text`, the chosen path, the runner-up, and what decided each gap."""
    if isinstance(text, str) and not 0 < len(text) <= LONGEST_TEXT:
        raise HancutError(
            f"explain takes a sentence or passage of 1 to {LONGEST_TEXT:,} characters,"
            f" not {len(text):,}"
        )
    cuts = cut_probabilities(segmenter, text)
    boundaries: list[Boundary] = []
    lattice: list[dict[str, Cell]] = []
    runner_up, least = None, math.inf
    joins = _joins(segmenter, text)
    words = segmenter.cut(text)
    ends = sorted([*accumulate(map(len, words)), *joins])
    fine = [text[start:end] for start, end in pairwise([0, *ends])]
    for is_break, run in groupby(range(len(fine)), lambda i: fine[i].splitlines() == [""]):
        numbers, start = list(run), len(lattice)
        first, stop = numbers[0], numbers[-1] + 1
        if start:
            boundaries.append(Boundary(start, True, cuts[start], "rule"))
        if is_break:
            states = states_of(fine[first:stop])
            lattice += [{state: Cell(0.0, 0.0, "")} for state in states]
            boundaries += [
                Boundary(offset, state in "BS", cuts[offset], "rule")
                for offset, state in enumerate(states[1:], start + 1)
            ]
            continue
        line = _Line(segmenter, fine[first:stop], start)
        lattice += map(line.cells, range(len(line.text)))
        own = [line.boundary(at, cuts[start + at]) for at in range(1, len(line.text))]
        boundaries += own
        if own and (closest := min(own, key=lambda gap: gap.margin)).margin < least:
            rival = [line.text[a:b] for a, b in _spans(line.rival(closest.offset - start))]
            runner_up, least = [*fine[:first], *rival, *fine[stop:]], closest.margin
    for offset, cause in joins.items():
        boundaries[offset - 1] = replace(boundaries[offset - 1], is_cut=False, decided_by=cause)
    return Explanation(
        text=text,
        words=words,
        fine_words=fine,
        confidences=word_confidences(segmenter, text),
        runner_up=runner_up,
        boundaries=boundaries,
        lattice=lattice,
        transitions={} if segmenter.model.joint else _transitions(segmenter.model),
        is_counted=segmenter.model.card["method"] == "hmm",
    )


def _joins(segmenter: Decoder, text: str) -> dict[int, Cause]:
    """The cuts between fine words that a coarse word closes."""
    found = fine_words(segmenter, text) if segmenter.coarse else []
    return {
        offset: "name" if in_name else "term"
        for (offset, _, _), (_, in_name, is_joined) in pairwise(found)
        if is_joined
    }


def _transitions(model: Model) -> dict[str, dict[str, float]]:
    rows = np.roll(legal_moves(move_scores(model)) / model.points_per_nat, 1, axis=0).tolist()
    return {
        source: {to: score for to, score in zip(STATES, row, strict=True) if score > -np.inf}
        for source, row in zip(["start", *STATES], rows, strict=True)
    }


class _Line:
    """The fine words of one line, which is cut alone. Its methods take offsets into it."""

    def __init__(self, segmenter: Decoder, words: list[str], start: int) -> None:
        model, text = segmenter.model, "".join(words)
        self.text, self.words, self.start, self.scale = text, words, start, model.points_per_nat
        scores, self.allowed, shares = inspect_lattice(segmenter, text)
        matches = {m.span() for pattern in segmenter.patterns() for m in pattern.finditer(text)}
        kept = matches.intersection(word_spans(words))
        self.in_matches = {offset for first, last in kept for offset in range(first, last + 1)}
        self.allowed_by_rules = inspect_lattice(Decoder(model), text)[1]
        self.shares = defaultdict(list)
        for index, (first, end), share in shares:
            self.shares[index].append((text[first:end], share))
        moves = move_scores(model)
        own = joint_scores(model, text) if model.joint else np.array(scores, float)
        self.trellis = Trellis(moves, own, np.array(self.allowed))
        # Following the decoder's own words settles ties as it did.
        chosen = np.array(list(states_of(self.words)))[:, None] == list(STATES)
        given = Trellis(moves, own, chosen)
        self.path = given.path_through(0, int(given.through[0].argmax()))

    def rival(self, offset: int) -> list[int]:
        """The best path that makes the opposite decision before text[offset]."""
        differs = ends_word(self.trellis.states) != ends_word(self.path[offset - 1])
        state = np.where(differs, self.trellis.through[offset - 1], -np.inf).argmax()
        return self.trellis.path_through(offset - 1, int(state), self.path)

    def boundary(self, offset: int, probability: float) -> Boundary:
        is_cut = ends_word(self.path[offset - 1])
        if not all(self.allowed[offset]):
            cause: Cause = "pattern" if offset in self.in_matches else "user word"
            if self.allowed[offset] == self.allowed_by_rules[offset]:
                cause = "rule"
            return Boundary(self.start + offset, is_cut, probability, cause)
        rival, trellis = self.rival(offset), self.trellis
        by_word = self._lexicon_points(rival)
        lexicon = sum(by_word.values())
        points: dict[Cause, float] = {
            "characters": trellis.own_score(self.path) - trellis.own_score(rival) - lexicon,
            "lexicon": lexicon,
            "transitions": trellis.move_score(self.path) - trellis.move_score(rival),
        }
        strongest = sorted(filter(by_word.get, by_word), key=lambda word: -abs(by_word[word]))
        chosen = set(word_spans(self.words))
        return Boundary(
            self.start + offset,
            is_cut,
            probability,
            decided_by=max(points, key=points.__getitem__),
            evidence={cause: value / self.scale for cause, value in points.items()},
            lexicon_words={word: by_word[word] / self.scale for word in strongest},
            otherwise=[self.text[a:b] for a, b in _spans(rival) if (a, b) not in chosen],
        )

    def _lexicon_points(self, rival: list[int]) -> dict[str, int]:
        points: dict[str, int] = defaultdict(int)
        for index in np.flatnonzero(np.not_equal(self.path, rival)).tolist():
            for word, share in self.shares[index]:
                points[word] += share[self.path[index]] - share[rival[index]]
        return points

    def cells(self, index: int) -> dict[str, Cell]:
        """Under a joint model, each of B, M, E and S shows the tag with the best whole path."""
        trellis, cells = self.trellis, {}
        for number, name in enumerate(STATES):
            tagged = trellis.states[number :: len(STATES)]
            state = tagged[trellis.through[index, tagged].argmax()]
            if np.isfinite(trellis.through[index, state]):
                cells[name] = Cell(
                    float(trellis.scores[index, state] / self.scale),
                    float(trellis.best[index, state] / self.scale),
                    STATES[position(trellis.came_from[index, state])] if index else "",
                )
        return cells


def _spans(path: list[int]) -> list[tuple[int, int]]:
    return list(pairwise([0, *(end for end, state in enumerate(path, 1) if ends_word(state))]))
