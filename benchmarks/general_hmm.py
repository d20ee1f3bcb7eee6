"""Times hancut.hmm beside hmmlearn and the pure-Python Viterbi, on one thread.

The sequences are drawn from random models, so the data folder is not read.
"""

import logging
import sys
from functools import partial

import numpy as np
from harness import data_folder, print_table, race
from hmmlearn import hmm as hmmlearn
from threadpoolctl import threadpool_limits

from hancut.hmm import CategoricalHMM, reference

N_SYMBOLS = 1000
STEPS = {4: 200_000, 16: 40_000, 64: 6_000}  # by number of states
SHORT = 20  # steps in a short sequence
ITERATIONS = 3
ROUNDS = 3
IMPLEMENTATIONS = ("log", "scaling")


def random_tables(n_states, seed):
    rng = np.random.default_rng(seed)
    return {
        "startprob_": rng.dirichlet(np.ones(n_states)),
        "transmat_": rng.dirichlet(np.ones(n_states), n_states),
        "emissionprob_": rng.dirichlet(np.ones(N_SYMBOLS), n_states),
    }


def ours(tables):
    model = CategoricalHMM(alpha=0, n_iter=ITERATIONS, tol=0, warm_start=True)
    vars(model).update(tables)
    return model


def theirs(tables, implementation):
    model = hmmlearn.CategoricalHMM(
        len(tables["startprob_"]),
        n_iter=ITERATIONS,
        tol=-np.inf,
        init_params="",
        implementation=implementation,
    )
    vars(model).update(tables)
    return model


def predict(make_model, X, lengths):
    return make_model().predict(X, lengths)


def predict_proba(make_model, X, lengths):
    return make_model().predict_proba(X, lengths)


def baum_welch(make_model, X, lengths):
    return make_model().fit(X, lengths=lengths).transmat_


def compare(run_ours, peers, n_steps):
    """Checks that the answers agree. Gives the fastest peer, both speeds and their ratio."""
    times = {}
    for name, run in peers.items():
        answers = []
        times |= race({name: lambda run=run, answers=answers: answers.append(run())}, rounds=1)
        # Paths of equal probability can differ at the odd step.
        if np.isclose(run_ours(), answers[0], atol=1e-6).mean() < 0.999:
            sys.exit(f"hancut and {name} disagree")
    peer = min(times, key=times.get)
    times = race({"hancut": run_ours, peer: peers[peer]}, ROUNDS)
    speeds = [f"{n_steps / seconds / 1e6:.3g}" for seconds in times.values()]
    return peer, *speeds, times[peer] / times["hancut"]


def against_reference(tables, X):
    start, transitions, emissions = (np.log(table) for table in tables.values())
    lattice = start.tolist(), transitions.tolist(), emissions.T[X[:, 0]].tolist()
    peers = {"pure Python": lambda: reference.viterbi(*lattice)[1]}
    return compare(partial(ours(tables).predict, X), peers, len(X))


def measure(n_states, n_steps):
    tables = random_tables(n_states, seed=0)
    X, _ = ours(tables).sample(n_steps, random_state=0)
    layouts = {f"{n_steps // SHORT:,} × {SHORT}": np.full(n_steps // SHORT, SHORT)}
    layouts[f"1 × {n_steps:,}"] = None
    for task, passes in (predict, 1), (predict_proba, 1), (baum_welch, ITERATIONS):
        for layout, lengths in layouts.items():
            peers = {
                f"hmmlearn {name}": partial(task, partial(theirs, tables, name), X, lengths)
                for name in IMPLEMENTATIONS
            }
            run = partial(task, partial(ours, tables), X, lengths)
            yield task.__name__, n_states, layout, *compare(run, peers, n_steps * passes)
    yield "predict", n_states, f"1 × {n_steps // 2:,}", *against_reference(tables, X[::2])


def main():
    data_folder(__doc__)
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    with threadpool_limits(1):
        rows = [row for n_states, n_steps in STEPS.items() for row in measure(n_states, n_steps)]
    header = "Task", "States", "Sequences × steps", "Peer", "hancut, M steps/s", "Peer's", "Ratio"
    print_table(header, rows)


if __name__ == "__main__":
    main()
