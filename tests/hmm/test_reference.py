import itertools
import math
import random

import pytest

from hancut.hmm.reference import viterbi


def test_a_lattice_worked_out_on_paper():
    # step       0    1          2
    # state 0    3    3+0+0=3    6-2+5=9
    # state 1    1    3-1+4=6    6+0+1=7
    assert viterbi([1, 0], [[0, -1], [-2, 0]], [[2, 1], [0, 4], [5, 1]]) == (9, [0, 1, 0])


def test_ties_go_to_the_lowest_state():
    assert viterbi([0, 0], [[0, 0], [0, 0]], [[0, 0]] * 3) == (0, [0, 0, 0])


def test_no_steps():
    assert viterbi([0], [[0]], []) == (0, [])


@pytest.mark.parametrize("seed", range(20))
def test_no_path_scores_higher(seed):
    rng = random.Random(seed)
    start, *rows = [rng.choices([-math.inf, *range(-5, 5)], k=3) for _ in range(9)]
    transitions, emissions = rows[:3], rows[3:]

    def score(path):
        moves = sum(transitions[a][b] for a, b in itertools.pairwise(path))
        return start[path[0]] + moves + sum(row[s] for row, s in zip(emissions, path, strict=True))

    best, path = viterbi(start, transitions, emissions)
    assert best == score(path) == max(map(score, itertools.product(range(3), repeat=5)))
