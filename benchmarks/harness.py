"""What every benchmark shares: its command line, its clock and its table."""

import argparse
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds open/ and research/")
    return Path(parser.parse_args().data)


def race(runners: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """Each runner's best time in seconds. They take turns, so that noise hits all alike."""
    best = dict.fromkeys(runners, float("inf"))
    for _ in range(rounds):
        for name, run in runners.items():
            started = time.perf_counter()
            run()
            best[name] = min(best[name], time.perf_counter() - started)
    return best


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(*header, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row))
    Console(width=160, markup=False).print(table)


def call_each(function: Callable[[str], object], texts: list[str]) -> Callable[[], None]:
    """A runner that makes one call a text."""

    def run() -> None:
        for text in texts:
            function(text)

    return run
