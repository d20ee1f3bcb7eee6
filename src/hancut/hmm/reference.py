"""Viterbi in plain Python: the version to read, and the oracle for the compiled ones."""

from collections.abc import Sequence


def viterbi(
    start: Sequence[float],
    transitions: Sequence[Sequence[float]],
    emissions: Sequence[Sequence[float]],
) -> tuple[float, list[int]]:
    """The best path's score, and its states.

    Scores add up, like log probabilities, and -inf forbids a choice. They are indexed
    `start[state]`, `transitions[previous][state]` and `emissions[step][state]`.
    Every tie goes to the lowest state.
    """
    if len(emissions) == 0:
        return 0.0, []
    states = range(len(start))

    # best[state] is the score of the best path so far that ends in that state.
    best = [start[state] + emissions[0][state] for state in states]
    back_pointers = []
    for emission in emissions[1:]:
        arrivals = [
            [best[previous] + transitions[previous][state] for previous in states]
            for state in states
        ]
        back_pointers.append([scores.index(max(scores)) for scores in arrivals])
        best = [max(arrivals[state]) + emission[state] for state in states]

    path = [best.index(max(best))]
    for came_from in reversed(back_pointers):
        path.append(came_from[path[-1]])
    return max(best), path[::-1]
