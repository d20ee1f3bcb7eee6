from itertools import product

import numpy as np

from hancut.states import STATES, B, E, M, S, ends_word, is_legal_move, starts_word, states_of


def test_states_of_words():
    assert states_of(["我", "来到", "天安门"]) == "SBEBME"


def test_legal_moves():
    legal = {STATES[a] + STATES[b] for a, b in product(range(4), repeat=2) if is_legal_move(a, b)}
    assert legal == {"BM", "BE", "MM", "ME", "EB", "ES", "SB", "SS"}


def test_a_tag_changes_only_between_words():
    states = np.arange(8)
    legal = is_legal_move(states[:, None], states)
    assert list(states[legal[4 + B]]) == [4 + M, 4 + E]
    assert list(states[legal[E]]) == list(states[starts_word(states)]) == [B, S, 4 + B, 4 + S]
    assert list(states[ends_word(states)]) == [E, S, 4 + E, 4 + S]
