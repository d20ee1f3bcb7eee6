import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from hancut.errors import HancutError
from hancut.hmm.counts import count

#          first     second
SYMBOLS = [0, 1, 1, 2, 0]
STATES = [0, 0, 1, 0, 1]
LENGTHS = [3, 2]


@pytest.mark.parametrize("lengths", [LENGTHS, [0, 3, 0, 2, 0]])
def test_counts_stop_at_sequence_ends(lengths):
    counts = count(SYMBOLS, STATES, lengths, n_symbols=3, n_states=2)
    assert_array_equal(counts.start, [2, 0])
    assert_array_equal(counts.transitions, [[1, 2], [0, 0]])
    assert_array_equal(counts.emissions, [[1, 1, 1], [1, 1, 0]])


def test_smoothing_adds_alpha_to_every_count():
    start, transitions, emissions = count(SYMBOLS, STATES, LENGTHS, 3, 2).probabilities(1)
    assert_allclose(start, [3 / 4, 1 / 4])
    assert_allclose(transitions, [[2 / 5, 3 / 5], [1 / 2, 1 / 2]])
    assert_allclose(emissions, [[1 / 3, 1 / 3, 1 / 3], [2 / 5, 2 / 5, 1 / 5]])


def test_a_state_that_is_never_left_gets_a_uniform_row():
    _, transitions, _ = count(SYMBOLS, STATES, LENGTHS, 3, 2).probabilities(0)
    assert_allclose(transitions, [[1 / 3, 2 / 3], [1 / 2, 1 / 2]])


def test_partial_counts_add_up_to_the_whole():
    whole = count(SYMBOLS, STATES, LENGTHS, 3, 2)
    merged = (
        count(SYMBOLS[:3], STATES[:3], None, 3, 2)
        + count([], [], [], 3, 2)
        + count(SYMBOLS[3:], STATES[3:], None, 3, 2)
    )
    for table in ("start", "transitions", "emissions"):
        assert_array_equal(getattr(merged, table), getattr(whole, table))


def test_counts_of_different_shapes_do_not_add():
    with pytest.raises(HancutError, match="same states and symbols"):
        count([0], [0], None, 1, 2) + count([0], [0], None, 3, 2)


def test_narrow_integers_do_not_overflow():
    counts = count(np.uint16([65535]), np.uint8([3]), None, 65536, 4)
    assert counts.emissions[3, 65535] == 1


@pytest.mark.parametrize(
    ("symbols", "states", "lengths", "message"),
    [
        ([0, 3], [0, 0], None, "symbols must be from 0 to 2"),
        ([0, 0], [0, -1], None, "states must be from 0 to 1"),
        ([0, 0.5], [0, 0], None, "whole numbers"),
        ([0, 0], [0], None, "2 symbols but 1 states"),
        ([0, 0], [0, 0], [1], "lengths add up to 1"),
    ],
)
def test_bad_input_is_refused(symbols, states, lengths, message):
    with pytest.raises(HancutError, match=message):
        count(symbols, states, lengths, 3, 2)
