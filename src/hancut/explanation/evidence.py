"""Works out what decided each boundary, by comparing the chosen path with its best rival there."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from hancut.errors import HancutError
from hancut.evaluation import word_spans
from hancut.explanation.findings import Boundary, Cause, Cell
from hancut.explanation.result import Explanation
from hancut.explanation.trellis import Trellis
from hancut.kernels.decode.decoder import Decoder
from hancut.kernels.decode.inspection import inspect_lattice
from hancut.kernels.decode.posteriors import cut_probabilities, word_confidences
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
    case = _Case(segmenter, text)
    cuts = cut_probabilities(segmenter, text)
    boundaries = [case.boundary(offset, cuts[offset]) for offset in range(1, len(text))]
    closest = min((b for b in boundaries if b.evidence), key=lambda b: b.margin, default=None)
    return Explanation(
        text=text,
        words=case.words,
        confidences=word_confidences(segmenter, text),
        runner_up=[text[a:b] for a, b in _spans(case.rival(closest.offset))] if closest else None,
        boundaries=boundaries,
        lattice=[case.cells(index) for index in range(len(text))],
        transitions={} if segmenter.model.joint else case.transitions(),
        is_counted=segmenter.model.card["method"] == "hmm",
    )


class _Case:
    def __init__(self, segmenter: Decoder, text: str) -> None:
        model = segmenter.model
        self.text, self.words, self.scale = text, segmenter.cut(text), model.points_per_nat
        scores, self.allowed, shares = inspect_lattice(segmenter, text)
        self.allowed_by_rules = inspect_lattice(Decoder(model), text)[1]
        self.shares = defaultdict(list)
        for index, (start, end), share in shares:
            self.shares[index].append((text[start:end], share))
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
            is_rule = self.allowed[offset] == self.allowed_by_rules[offset]
            return Boundary(offset, is_cut, probability, "rule" if is_rule else "user word")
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
            offset,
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

    def transitions(self) -> dict[str, dict[str, float]]:
        rows = np.roll(self.trellis.moves / self.scale, 1, axis=0).tolist()
        return {
            source: {to: score for to, score in zip(STATES, row, strict=True) if score > -np.inf}
            for source, row in zip(["start", *STATES], rows, strict=True)
        }


def _spans(path: list[int]) -> list[tuple[int, int]]:
    return list(pairwise([0, *(end for end, state in enumerate(path, 1) if ends_word(state))]))
