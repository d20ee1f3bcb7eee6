import _thread
import threading

import numpy as np
import pytest
from numpy.testing import assert_allclose

from hancut.hmm.inference import log
from hancut.kernels.hmm import logspace, scaled
from hancut.kernels.hmm.lattice import Lattice, weighted_sums
from hancut.kernels.hmm.viterbi import viterbi


def lattice(tables, rows, bounds):
    start, transitions, emissions = map(np.asarray, tables)
    return Lattice(log(start), log(transitions), log(emissions.T), np.intp(rows), np.intp(bounds))


@pytest.mark.parametrize("n_states", range(1, 10))
def test_both_forward_backwards_agree(assigned, random_tables, n_states):
    tables = random_tables(n_states, 4, seed=n_states, zeros=0.4)
    rows = assigned(*tables).sample(20, random_state=0)[0][:, 0]
    twice = lattice(tables, [*rows, *rows[:7]], [0, 20, 20, 27])
    fast = scaled.forward_backward(twice, True, True)
    careful = logspace.forward_backward(twice, True, True)
    for mine, other in zip(fast, careful, strict=True):
        assert_allclose(mine, other, atol=1e-10)


@pytest.mark.parametrize(
    ("rows", "bounds"),
    [([3], [0, 1]), ([-1], [0, 1]), ([0], [0, 2]), ([0], [-1, 1]), ([0], [0, 5, 1]), ([0], [])],
)
def test_indices_are_checked(random_tables, rows, bounds):
    with pytest.raises(ValueError, match=r"outside|bounds"):
        lattice(random_tables(2, 3), rows, bounds)


@pytest.mark.parametrize("odd_one", range(3))
def test_shapes_are_checked(random_tables, odd_one):
    tables = random_tables(2, 3)
    tables[odd_one] = random_tables(3, 3)[odd_one]
    with pytest.raises(ValueError, match="number of states"):
        lattice(tables, [0], [0, 1])


@pytest.mark.parametrize(("sources", "targets"), [([2], [0]), ([0], [2]), ([0, 0], [0])])
def test_weighted_sums_checks_its_indices(sources, targets):
    with pytest.raises(ValueError, match=r"outside|length"):
        weighted_sums(np.eye(2), np.intp(sources), np.intp(targets), np.ones(1), 2)


@pytest.mark.parametrize("n_states", [2, 3, 4, 7])
def test_nan_cannot_lead_viterbi_out_of_its_tables(random_tables, n_states):
    tables = random_tables(n_states, 3)
    tables[1][-1] = tables[2][0] = np.nan
    _, path = viterbi(lattice(tables, [0, 1, 2] * 9, [0, 27]))
    assert set(path) <= set(range(n_states))


@pytest.mark.parametrize(
    "kernel",
    [
        viterbi,
        lambda steps: scaled.forward_backward(steps, False, False),
        lambda steps: logspace.forward_backward(steps, False, False),
    ],
)
def test_ctrl_c_stops_a_kernel(random_tables, kernel):
    slow = lattice(random_tables(1000, 2), np.zeros(20_000), [0, 20_000])
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        kernel(slow)
    assert any(str(entry.path).endswith(".pyx") for entry in caught.traceback)
