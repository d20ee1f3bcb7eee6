"""What every benchmark shares: its command line, its clock and its table."""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

Job = Callable[[str], object]

# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def data_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds open/ and research/")
    return Path(parser.parse_args().data)


def race(runners: Mapping[str, Callable[[], object]], rounds: int = 5) -> dict[str, float]:
    """Each runner's median time in seconds. They take turns, so that noise hits all alike."""
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(rounds):
        for name, run in runners.items():
            started = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - started)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def print_table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    table = Table(*header, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row))
    Console(width=160, markup=False).print(table)


def call_each(function: Job, texts: Sequence[str]) -> Callable[[], None]:
    """A runner that makes one call a text."""

    def run() -> None:
        for text in texts:
            function(text)

    return run


def compare(jobs: Mapping[str, tuple[Job, Job, Sequence[str]]], peer: str, rounds: int) -> None:
    """Race hancut's and the peer's function for each job, one call a text, and print a table."""
    rows = []
    for name, (ours, theirs, texts) in jobs.items():
        times = race({"hancut": call_each(ours, texts), peer: call_each(theirs, texts)}, rounds)
        millions = sum(map(len, texts)) / 1e6
        speeds = [millions / seconds for seconds in times.values()]
        rows.append([name, *speeds, times[peer] / times["hancut"]])
    print_table(["Million characters a second", "hancut", peer, "Ratio"], rows)


def run_module(*arguments: str | Path) -> tuple[float, float]:
    """Run `python -m` and return its seconds, start-up included, and its peak MB."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, "-m", *arguments]
    seconds, peak = map(float, subprocess.check_output(command).split())
    return seconds, peak / 2 ** (20 if sys.platform == "darwin" else 10)
