"""The kernels' imports follow their layers. import-linter checks the rest, but reads no Cython."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

KERNELS = Path(__file__).parent.parent / "src" / "hancut" / "kernels"
SOURCES = sorted(path for end in ("pyx", "pxd", "py") for path in KERNELS.rglob(f"*.{end}"))
# A kernel may use its own folder and those of a lower number.
LAYERS = {
    "base": 0,
    "lexicon": 1,
    "hmm": 1,
    "tokens": 1,
    "cut": 2,
    "tag": 2,
    "decode": 3,
    "learn": 4,
    "output": 4,
}


def name_of(path):
    return ".".join(["hancut.kernels", *path.relative_to(KERNELS).with_suffix("").parts])


def imports_of(path):
    pattern = r"^\s*(?:from|c?import) (hancut[\w.]*|\.[\w.]*)"
    return set(re.findall(pattern, path.read_text("utf-8"), re.MULTILINE))


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(KERNELS)))
def test_a_kernel_imports_only_from_below(path):
    own = name_of(path).split(".")[2]
    for module in imports_of(path) - {"hancut.errors", "hancut.threads"}:
        assert module.startswith("hancut.kernels.")
        other = module.split(".")[2]
        assert other == own or LAYERS[other] < LAYERS[own], module


def test_the_compiled_modules_form_no_cycle():
    """A header with no module of its own is compiled into its users, and may name their types."""
    graph = TopologicalSorter()
    for path in SOURCES:
        if path.with_suffix(".pyx").exists():
            graph.add(name_of(path), *imports_of(path) - {name_of(path)})
    order = list(graph.static_order())
    assert order.index("hancut.kernels.cut.cutter") < order.index("hancut.kernels.decode.job")
