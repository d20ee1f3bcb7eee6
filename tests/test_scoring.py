"""The kernels' scores, against a plain reading of the tables as the .pxd files describe them."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hancut
from hancut.kernels.decode.inspection import inspect_lattice
from hancut.model.vocabulary import NODE
from hancut.states import STATES, states_of

PIECES = "中华人民共和国 研究生 生命 高高兴兴 看一看 天安门 的 马来西亚 三十 龘 ， 圖書館 7 x"
KINDS, LONGEST, ROOTS, LANES = 64, 8, 8, 16
SHAPE_ROWS = 2 * KINDS * (LONGEST - 1)
REPEAT_ROWS = SHAPE_ROWS + 8**3
SYMBOL_ROWS = REPEAT_ROWS + 4**3
MARGIN = 8  # edge symbols on each side of the text


def look_up(tables, string):
    """The string's own weights and its kind."""
    nodes = np.frombuffer(tables["nodes"], NODE)
    base = tables["roots"][string[0] * ROOTS + string[1] % ROOTS]
    for symbol in string[1:]:
        node = nodes[base + symbol]
        if node["label"] != symbol:
            return np.zeros(9, int), 0
        base = int(node["link"]) >> 8
    return node["weights"].astype(int), int(node["link"]) % KINDS


def gains_of(model, text):
    """Each character's gain for starting a word, and for being one."""
    tables, rows = model.tables, np.asarray(model.tables["weights"]).reshape(-1, LANES)
    symbols = [0] * MARGIN + list(model.scorer.alphabet.encode(text)) + [0] * MARGIN
    gains = np.zeros(2 * len(symbols) + LANES, int)

    def add(anchor, weights, lane=0):
        first = 2 * (anchor - 2) + lane
        gains[first : first + len(weights)] += weights

    for i in range(MARGIN - 2, MARGIN + len(text) + 2):
        shapes = sum(tables["shapes"][symbols[i - n]] * 8**n for n in range(3))
        repeats = sum(
            (symbols[i - n] == symbols[i - n - gap]) * gap * 4**n
            for n in range(3)
            for gap in (1, 2)
        )
        for row in SYMBOL_ROWS + symbols[i], SHAPE_ROWS + shapes, REPEAT_ROWS + repeats:
            add(i, rows[row])
    for start in range(MARGIN - 1, MARGIN + len(text)):
        for length in range(2, LONGEST + 1):
            own, kind = look_up(tables, symbols[start : start + length])
            head = 2 * ((length - 2) * KINDS + kind)
            add(start + 1, rows[head])
            add(start + 1, own if length == 2 else own[:5])
            if length > 2:
                add(start + length - 2, rows[head + 1])
                add(start + length - 2, own[4:], 6)
    return gains.reshape(-1, 2)[MARGIN:]


@pytest.mark.parametrize("name", ["default", "small"])
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=6).map("".join), st.data())
def test_any_path_scores_the_sum_of_its_gains(small_model, name, text, data):
    model = small_model if name == "small" else hancut.Model.load()
    scores, _, _ = inspect_lattice(hancut.Segmenter(model), text)
    cuts = data.draw(st.sets(st.integers(0, len(text))))
    spans = list(pairwise(sorted(cuts | {0, len(text)})))
    states = states_of(text[start:end] for start, end in spans)
    gains = gains_of(model, text)
    expected = sum(gains[a, 0] * (a > 0) + gains[a, 1] * (b == a + 1) for a, b in spans)
    assert sum(scores[i][STATES.index(state)] for i, state in enumerate(states)) == expected
