"""Discrete hidden Markov models for any sequences, with nothing Chinese in them."""

from hancut.hmm.categorical import CategoricalHMM
from hancut.hmm.estimator import NotFittedError
from hancut.hmm.monitor import ConvergenceMonitor
from hancut.hmm.multinomial import MultinomialHMM
from hancut.kernels.hmm.lattice import ImpossibleSequenceError

__all__ = [
    "CategoricalHMM",
    "ConvergenceMonitor",
    "ImpossibleSequenceError",
    "MultinomialHMM",
    "NotFittedError",
]
