"""Follows Baum-Welch, and decides when it stops."""

import math
import sys
from dataclasses import dataclass, field


@dataclass(eq=False)
class ConvergenceMonitor:
    """A model's `monitor_`. Assign one with its own `converged` to stop by another rule."""

    tol: float
    n_iter: int
    verbose: bool = False
    iter: int = field(default=0, init=False)
    history: list[float] = field(default_factory=list, init=False)
    """The log likelihood before each update."""
    objectives: list[float] = field(default_factory=list, init=False, repr=False)
    """The same plus the log prior, which is what an update never lowers."""

    def report(self, log_prob: float) -> None:
        gain = log_prob - self.history[-1] if self.history else math.nan
        self.history.append(log_prob)
        self.iter += 1
        if self.verbose:
            print(f"{self.iter:10} {log_prob:16.8f} {gain:+16.8f}", file=sys.stderr)

    @property
    def converged(self) -> bool:
        """As in hmmlearn, this is also true once the iterations have run out."""
        return self.iter >= self.n_iter or has_settled(self.objectives or self.history, self.tol)

    def _reset(self) -> None:  # hmmlearn's name, so that its monitors work here
        self.iter, self.history, self.objectives = 0, [], []


def has_settled(values: list[float], tol: float) -> bool:
    return len(values) > 1 and abs(values[-1] - values[-2]) < tol
